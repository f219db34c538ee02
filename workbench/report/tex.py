"""Text and formulas as TeX. The formulas need only amsmath and amssymb, and suit KaTeX too."""

import re
import unicodedata
from itertools import groupby

from workbench.results.notation import (
    Fenced,
    Fraction,
    Node,
    Operand,
    Root,
    Row,
    Script,
    Sign,
    Text,
)


def _commands(table: str) -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in table.split()}


_SYMBOLS = _commands(
    r"""−- ×\times ·\cdot ÷\div ±\pm ≈\approx ≠\neq ≤\leq ≥\geq ∝\propto ∞\infty ∈\in ¬\neg
    →\to ←\gets ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⟶\longrightarrow ⟵\longleftarrow
    ↑\uparrow ↓\downarrow ∏\prod ∑\sum ∫\int √\surd ∂\partial ⊥\perp ⟂\perp ∼\sim ∅\emptyset
    ∪\cup ∩\cap ℓ\ell ′' │| ●\bullet ○\circ ▲\blacktriangle ▼\blacktriangledown ■\blacksquare
    ◆\blacklozenge ▶\blacktriangleright ✓\checkmark ✗\times ⚠! ½\tfrac12 …\ldots
    ∀\forall ∃\exists ∧\wedge ∨\vee ⊂\subset ⊆\subseteq ∉\notin ≡\equiv ⇔\Leftrightarrow
    ★\bigstar □\square △\triangle ◇\lozenge
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda
    μ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega
    Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega"""
)
_IN_TEXT = _commands(
    r"""&\& %\% $\$ #\# _\_ {\{ }\} ~\textasciitilde{} ^\textasciicircum{} \\textbackslash{}
    <\textless{} >\textgreater{} |\textbar{} "\textquotedbl{} '\textquotesingle{} [{[} ]{]}
    `\textasciigrave{} --{} *{*}"""
) | {"\u2002": r"\enspace{}", "\u2009": r"\,"}
_IN_TEXT |= {chr(ord("①") + n): rf"\textcircled{{\scriptsize {n + 1}}}" for n in range(20)}
# These leave \text, in which MathJax would show their backslashes.
_IN_FORMULAS = _commands(
    r"""&\& %\% $\$ #\# _\_ {\{ }\} ~\sim ^\hat{\,} \\backslash << >> || `\grave{\,}"""
)
_ACCENTS = {"\u0304": r"\bar", "\u0302": r"\hat"}
_NUMBER = re.compile(r"[\d.,()\[\]/+=!? ]+", re.ASCII)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f\u2028\u2029]")


def escaped(words: str) -> str:
    """For running text."""
    parts = []
    for script, run in groupby(_CONTROLS.sub(" ", words), _script_of):
        if script:
            parts.append(rf"\({{}}{script}{{{_lowered(''.join(run))}}}\)")
        else:
            parts += [
                rf"\({{{_SYMBOLS[c]}}}\)" if c in _SYMBOLS else _IN_TEXT.get(c, c) for c in run
            ]
    return "".join(parts)


def formula(node: Node) -> str:
    match node:
        case Text(words, True) if words[1:] in _ACCENTS:
            return f"{_ACCENTS[words[1]]}{{{formula(Text(words[0], True))}}}"
        case Text(words, True):
            return _SYMBOLS[words] + " " if words in _SYMBOLS else words
        case Text(words):
            return _upright(_CONTROLS.sub(" ", words))
        case Sign(sign):
            return f" {_SYMBOLS.get(sign, sign)} "
        case Row(items):
            return "".join(map(formula, items))
        case Fraction(above, below):
            return rf"\frac{{{formula(above)}}}{{{formula(below)}}}"
        case Script(base, below, above):
            marks = (("_", below), ("^", above))
            scripts = "".join(f"{mark}{{{formula(part)}}}" for mark, part in marks if part)
            return f"{{{formula(base)}}}{scripts}"
        case Root(inner):
            return rf"\sqrt{{{formula(inner)}}}"
        case Fenced(inner):
            return rf"\left({formula(inner)}\right)"
        case Operand(_, inner):
            return formula(inner)


def _upright(words: str) -> str:
    def kind(character: str) -> str:
        special = character in _SYMBOLS or character in _IN_FORMULAS
        return _script_of(character) or ("symbol" if special else "text")

    parts = []
    for key, characters in groupby(words, kind):
        run = "".join(characters)
        if key == "symbol":
            parts += [f"{{{_SYMBOLS.get(c) or _IN_FORMULAS[c]}}}" for c in run]
        elif key != "text":
            parts.append(f"{{}}{key}{{{_lowered(run)}}}")
        elif _NUMBER.fullmatch(run):
            parts.append(run.replace(",", "{,}").replace(" ", r"\,"))
        else:
            parts.append(rf"\text{{{run}}}")
    return "".join(parts)


def _script_of(character: str) -> str:
    """^ for a raised character such as ², _ for a lowered one, and otherwise nothing."""
    return {"<super>": "^", "<sub>": "_"}.get(
        unicodedata.decomposition(character).split(" ")[0], ""
    )


def _lowered(run: str) -> str:
    return "".join(
        _SYMBOLS.get(c, c) + " " * c.isalpha() for c in unicodedata.normalize("NFKC", run)
    )
