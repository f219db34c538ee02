"""A handout as a Word document, with equations and tables that can be edited there."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.section import Section
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from workbench.engine.work import Work
from workbench.results.notation import Node, Sign, Text, row

from .blocks import (
    Block,
    Bullets,
    Encodable,
    Equation,
    Grid,
    Heading,
    Illustration,
    Item,
    PageBreak,
    Paragraph,
    Room,
    title,
)
from .line_breaks import breadth, pieces
from .omml import omml, storable

_PAGE, _MARGIN = (21.0, 29.7), 1.8
"""A4, in centimetres."""
_WIDTH = Cm(_PAGE[0] - 2 * _MARGIN).pt
_FORMULA_LINE = 72
"""In Latin characters."""
_CHARACTER, _PADDING = 5.3, 14
"""In a table, in points."""
_LINE, _HANGING = 15, 22
"""The height of a line, and the margin of an Item's mark, in points."""
_ROWS_KEPT_TOGETHER = 20
_AT_THE_LEFT = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'

_INK, _BLUE = RGBColor(0x1B, 0x23, 0x30), RGBColor(0x00, 0x72, 0xB2)
_STYLES = {
    # The size, the space above and the space below, in points.
    "Normal": (10.5, 0, 4),
    "Heading 1": (18, 0, 4),
    "Heading 2": (13, 12, 3),
    "Heading 3": (10.5, 8, 2),
    "Heading 4": (10.5, 6, 2),
    "List Bullet": (10.5, 0, 4),
    "Result": (12, 4, 4),
    "Equation": (10.5, 1, 3),
    "Item": (10.5, 3, 2),
    "Table Text": (9.5, 1, 1),
    "Footer": (8.5, 0, 0),
}
# Linux has a font with Arial's widths, so the pages break alike everywhere.
_FONTS = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial" w:eastAsia="SimSun"/>'
_TABLE_STYLE = """<w:style w:type="table" w:customStyle="1" w:styleId="Ruled">
<w:name w:val="Ruled"/><w:basedOn w:val="TableNormal"/><w:tblPr><w:tblBorders>
<w:top w:val="single" w:sz="6" w:color="7B8697"/>
<w:bottom w:val="single" w:sz="6" w:color="7B8697"/>
<w:insideH w:val="single" w:sz="4" w:color="DDE2E9"/></w:tblBorders></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr><w:tcBorders>
<w:bottom w:val="single" w:sz="6" w:color="7B8697"/></w:tcBorders></w:tcPr></w:tblStylePr>
</w:style>"""


def writing(blocks: Sequence[Block]) -> Work[bytes]:
    document = _blank(title(blocks))
    section, parted = document.sections[0], PageBreak() in blocks
    _add_foot(section, title(blocks) if parted else "")
    for index, block in enumerate(blocks):
        if isinstance(block, PageBreak):
            section = document.add_section()
            # The paragraph that ends the last section must not spill onto a page of its own.
            _as_gap(WordParagraph(document.element.body[-2], document), 1)
            _add_foot(section, title(blocks[index + 1 : index + 2]))
        _add(document, block)
        yield index / len(blocks)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _add(document: Document, block: Block) -> None:
    match block:
        case Heading(words, level):
            _add_paragraph(document, f"Heading {level}", storable(words))
        case Paragraph(words, strong, keep):
            added = _add_paragraph(document, "Result" if strong else "Normal", _lines(words))
            if keep:
                added.paragraph_format.keep_with_next = True
        case Bullets(items):
            for item in items:
                _add_paragraph(document, "List Bullet", _lines(item))
        case Equation(Text(""), answer):
            _add_paragraph(document, "Equation").add_run(_lines(answer)).bold = True
        case Equation(node, answer):
            *lines, last = _formula_lines(node, _FORMULA_LINE - min(breadth(answer), 20))
            for markup in (*map(omml, lines), omml(last, answer)):
                displayed = _xml(f"<m:oMathPara>{_AT_THE_LEFT}{markup}</m:oMathPara>")
                _add_paragraph(document, "Equation")._p.append(displayed)
        case Item():
            _add_item(document, block)
        case Room(count):
            # As a line's height, since a space after it would be lost at the foot of a page.
            _add_gap(document, _LINE * count)
        case Grid():
            columns = zip(block.header, *block.rows, strict=True)
            widths = [min(max(map(_cell_width, cells)), _WIDTH / 2) for cells in columns]
            for group in block.split(widths, _WIDTH):
                _add_table(document, block.keeping(group), [widths[i] for i in group])
        case Illustration(picture):
            _add_picture(document, picture)


def _add_paragraph(document: Document, style: str, words: str = "") -> WordParagraph:
    return _styled(document.add_paragraph(words), style)


def _styled(paragraph: WordParagraph, style: str) -> WordParagraph:
    # python-docx would search all the styles for the name, which is most of the work.
    paragraph._p.style = style.replace(" ", "")
    return paragraph


def _add_item(document: Document, item: Item) -> None:
    paragraph = _add_paragraph(document, "Item")
    paragraph.add_run(storable(item.mark) + "\t").bold = True
    paragraph.add_run(_lines(item.text) + " " * bool(item.text and item.node))
    for line in _formula_lines(item.node) if item.node else ():
        paragraph._p.append(_xml(omml(line)))
        # Word displays a formula that no text follows, on a line of its own.
        paragraph.add_run(" ")


def _add_gap(document: Document, points: float) -> None:
    _as_gap(document.add_paragraph(), points)


def _as_gap(paragraph: WordParagraph, points: float) -> None:
    gap = paragraph.paragraph_format
    gap.line_spacing, gap.space_after = Pt(points), Pt(0)


def _lines(words: str) -> str:
    return "\n".join(map(storable, words.splitlines()))


def _formula_lines(node: Node, room: int = _FORMULA_LINE) -> Iterator[Node]:
    """Word breaks a long equation by itself, but LibreOffice lets it run off the page."""
    sides: list[list[Node]] = []
    for piece in pieces(node):
        first = getattr(piece, "items", (piece,))[:1]
        if not sides or first in ((Sign("="),), (Sign("≈"),)):
            sides.append([])
        sides[-1].append(piece)
    line: list[Node] = []
    for side in sides:
        for part in [row(*side)] if breadth(row(*side)) <= room else side:
            if line and breadth(row(*line, part)) > room:
                yield row(*line)
                line = []
            line.append(part)
    yield row(*line)


def _cell_width(words: str) -> float:
    """A little too much, since a number must not wrap and the reader's fonts are unknown."""
    broad = sum(c.isupper() or c in "%mw●▲■◆→↓" for c in words)
    return (breadth(words) + broad / 2) * _CHARACTER + _PADDING


def _add_table(document: Document, grid: Grid, widths: Sequence[float]) -> None:
    lines = (grid.header, *grid.rows)
    table = document.add_table(len(lines), len(widths))
    table._tbl.tblPr.style = "Ruled"
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    for index, (line, texts) in enumerate(zip(table.rows, lines, strict=True)):
        properties = line._tr.get_or_add_trPr()
        properties.append(_xml("<w:cantSplit/>"))
        if index == 0:
            properties.append(_xml("<w:tblHeader/>"))
        kept = index == 0 or index + 1 < len(lines) <= _ROWS_KEPT_TOGETHER
        for cell, words, width, right in zip(line.cells, texts, widths, grid.right, strict=True):
            cell.width, paragraph = Pt(width), _styled(cell.paragraphs[0], "Table Text")
            paragraph.add_run(storable(words))
            if right:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            paragraph.paragraph_format.keep_with_next = kept or None
    # Two tables with nothing between them would become one.
    _add_gap(document, 6)


def _add_picture(document: Document, picture: Encodable) -> None:
    width = Pt(min(picture.size[0] * 72 / 96, _WIDTH))
    paragraph = document.add_paragraph()
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    shape = paragraph.add_run().add_picture(BytesIO(picture.encoded(".png")), width)
    shape._inline.docPr.set("descr", storable(picture.name))


def _blank(name: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = storable(name)[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    section = document.sections[0]
    section.page_width, section.page_height = map(Cm, _PAGE)
    for side in ("left", "right", "top", "bottom"):
        setattr(section, f"{side}_margin", Cm(_MARGIN))
    section.footer_distance = Cm(_MARGIN / 2)
    _set_styles(document)
    margins = section._sectPr.find(qn("w:pgMar"))
    margins.addnext(_xml('<w:pgNumType w:start="1"/>'))
    # As the template has it, Word would open the file in its compatibility mode.
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
    return document


def _add_foot(section: Section, name: str) -> None:
    """Of several parts, each names itself and counts its own pages, since they are handed apart."""
    section.footer.is_linked_to_previous = False
    foot = section.footer.paragraphs[0]
    foot.alignment = WD_ALIGN_PARAGRAPH.CENTER
    foot.add_run(storable(name) + " · " * bool(name))
    foot._p.append(_xml('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))


def _set_styles(document: Document) -> None:
    styles = document.styles
    styles.element.append(_xml(_TABLE_STYLE))
    for language in styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "zh-CN")
    for name, (size, above, below) in _STYLES.items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        style.font.size, style.font.italic = Pt(size), None
        style.font.color.rgb = _BLUE if name == "Heading 4" else _INK
        form = style.paragraph_format
        form.space_before, form.space_after, form.line_spacing = Pt(above), Pt(below), 1.0
        fonts = style.element.rPr.get_or_add_rFonts()
        style.element.rPr.replace(fonts, _xml(_FONTS))
    styles["Result"].font.bold = True
    styles["Equation"].paragraph_format.left_indent = Pt(_HANGING)
    item = styles["Item"].paragraph_format
    item.left_indent, item.first_line_indent = Pt(_HANGING), Pt(-_HANGING)
    item.keep_with_next = True


def _xml(markup: str) -> BaseOxmlElement:
    return parse_xml(f"<w:body {nsdecls('w', 'm')}>{markup}</w:body>")[0]
