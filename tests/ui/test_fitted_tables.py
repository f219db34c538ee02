def test_the_detail_comes_back_with_the_room(user):
    user.example("em-do-batzoglou")
    widths = []
    for size in (1920, 1080), (1024, 768), (1920, 1080):
        user.window.resize(*size)
        user.wait()
        widths.append(user.table.sizeHint().width())
    assert widths[0] == widths[2] > widths[1]
