import pytest

from app.views.markdown import as_html, as_plain_text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a**\nb", "<p><strong>a</strong><br />\nb</p>"),
        ("### a", '<h2 class="h3">a</h2>'),
        ("<script>x</script> &amp;", "<p>&lt;script&gt;x&lt;/script&gt; &amp;amp;</p>"),
        ("[Oda]: hello", "<p>[Oda]: hello</p>"),
        ("[a](javascript:x)", "<p>[a](javascript:x)</p>"),
        ("[a](/language/zh)", "<p>[a](/language/zh)</p>"),
        ("![a](https://example.com/a.png)", "<p>![a](https://example.com/a.png)</p>"),
        ("![a](picture:../x)", "<p>![a](picture:../x)</p>"),
        ('![a"](picture:p1)', '<p><img src="/p/p1" alt="a&quot;" loading="lazy" /></p>'),
        (
            "[a](https://example.com)",
            '<p><a href="https://example.com" rel="noopener noreferrer nofollow">a</a></p>',
        ),
    ],
)
def test_html(text, html):
    assert as_html(text, "/p/{}".format).strip() == html


def test_a_table_has_no_inline_style():
    html = as_html("| a |\n|--:|\n| 1 |", str)
    assert ("<td>1</td>" in html, "style" in html) == (True, False)


def test_plain_text_drops_the_marks():
    assert as_plain_text("# Day 1\n\n- **rain**\n- ![](picture:p1)") == "Day 1\nrain"
