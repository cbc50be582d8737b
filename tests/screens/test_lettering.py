"""Words are broken into lines and pages that fit, and none is lost."""

import string

from hypothesis import given
from hypothesis import strategies as st

from tests.support.typeface import real_pixels
from turnsheet.screens.blocks import Heading, Listing
from turnsheet.screens.content import Line
from turnsheet.screens.grid import Spot
from turnsheet.screens.lettering import BODY, fits, kept_together, lines_in, pixels_of, wrapped
from turnsheet.screens.paging import READ_ON, pages_of, paragraph_pages

LETTERS = string.ascii_letters + string.digits + string.punctuation + "äöüßéőűÄÖÜÉŐ½·…"
WIDTHS = st.integers(12, 40)  # each has room for the longest of WORDS
WORDS = st.lists(st.text(LETTERS, min_size=1, max_size=12), min_size=1, max_size=150)
LONG_WORDS = st.lists(st.text(LETTERS, min_size=1, max_size=200), min_size=1, max_size=8)


@given(WORDS, WIDTHS)
def test_wrapping_keeps_each_word_whole_and_in_order(words, width):
    lines = wrapped(" ".join(words), width)
    assert " ".join(lines).split(" ") == words
    assert all(fits(line, width) for line in lines)


@given(LONG_WORDS, WIDTHS, st.integers(2, 5))
def test_a_word_that_is_longer_than_a_line_or_a_page_loses_no_letter(words, width, rows):
    lines, pages = wrapped(" ".join(words), width), paragraph_pages(" ".join(words), width, rows)
    assert "".join(lines).replace(" ", "") == "".join(words)
    assert all(fits(line, width) for line in lines)
    assert "".join(page.removesuffix(READ_ON) for page in pages).replace(" ", "") == "".join(words)


@given(WORDS, WIDTHS, st.integers(2, 5))
def test_a_paragraphs_pages_fit_and_have_each_word_once(words, width, rows):
    *first, last = pages = paragraph_pages(" ".join(words), width, rows)
    assert " ".join(page.removesuffix(READ_ON) for page in pages).split() == words
    assert all(len(wrapped(page, width)) <= lines_in(rows) for page in pages)
    assert all(page.endswith(READ_ON) for page in first) and not last.endswith(READ_ON)


@given(st.lists(WORDS, max_size=8), WIDTHS, st.integers(1, 9))
def test_a_lists_pages_fit_and_have_each_word_once_beside_its_line(texts, width, rows):
    listing = Listing("Notes", (Heading("Number", 2), Heading("Note", wraps=True)), rows=rows)
    lines = [Line((number, " ".join(words))) for number, words in enumerate(texts)]
    pages, read = pages_of(listing, Spot(0, 0, 2 + width), lines), []
    for number, note in (row.cells for page in pages for row in page):
        if number.words:
            read.append((int(number.words), []))
        read[-1][1].extend(note.words.split())
    assert read == list(enumerate(texts))
    assert all(len(page) <= rows for page in pages)


def test_a_name_that_is_kept_together_goes_whole_to_the_next_line():
    names = ["II/11 Pz Bn", "41 JgPz Bn", "I/114 PG Bn", "6 Pz Recon Bn"]
    for width in range(8, 20):
        lines = wrapped(", ".join(map(kept_together, names)), width)
        assert [name for line in lines for name in line.removesuffix(",").split(", ")] == names


def test_no_letter_is_taken_for_narrower_than_it_is():
    """That goes for the accented letters of names, and for the dashes and quotes of what is pasted."""
    beyond_ascii = (*range(0xA0, 0x180), *range(0x400, 0x460), *range(0x2010, 0x2027), 0x20AC)
    letters = [*LETTERS, " ", *map(chr, beyond_ascii)]
    assert [letter for letter in letters if pixels_of(letter) < real_pixels(letter, BODY)] == []


def test_a_sentence_is_taken_for_a_little_wider_than_it_is():
    sentence = "Oak Pz Bn attacks 1 Elm Inf Bn: take 1 step from each, and retreat nobody (AR 4, Suppression +2)."
    assert 1 <= pixels_of(sentence) / real_pixels(sentence, BODY) < 1.1
