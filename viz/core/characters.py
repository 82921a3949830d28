"""Classes of characters that several stages share."""

from contextlib import suppress
from functools import cache, lru_cache

import regex

# Unicode's White_Space. Python's `str.isspace` and `str.strip` also take U+001C to U+001F.
WHITESPACE = (
    "\t\n\x0b\x0c\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)

# The values of Unicode's Script property. `regex` can match each, but has no public list of them.
_NAMES = """
    Adlam Ahom Anatolianhieroglyphs Arabic Armenian Avestan Balinese Bamum Bassavah Batak
    Bengali Beriaerfe Bhaiksuki Bopomofo Brahmi Braille Buginese Buhid Canadianaboriginal Carian
    Caucasianalbanian Chakma Cham Cherokee Chorasmian Common Coptic Cuneiform Cypriot
    Cyprominoan Cyrillic Deseret Devanagari Divesakuru Dogra Duployan Egyptianhieroglyphs
    Elbasan Elymaic Ethiopic Garay Georgian Glagolitic Gothic Grantha Greek Gujarati
    Gunjalagondi Gurmukhi Gurungkhema Han Hangul Hanifirohingya Hanunoo Hatran Hebrew Hiragana
    Imperialaramaic Inherited Inscriptionalpahlavi Inscriptionalparthian Javanese Jurchen Kaithi
    Kannada Katakana Kawi Kayahli Kharoshthi Khitansmallscript Khmer Khojki Khudawadi Kiratrai
    Lao Latin Lepcha Limbu Lineara Linearb Lisu Lycian Lydian Mahajani Makasar Malayalam Mandaic
    Manichaean Marchen Masaramgondi Medefaidrin Meeteimayek Mendekikakui Meroiticcursive
    Meroitichieroglyphs Modi Mongolian Mro Multani Myanmar Nabataean Nagmundari Nandinagari Newa
    Newtailue Nko Nushu Nyiakengpuachuehmong Ogham Olchiki Oldhungarian Olditalic
    Oldnortharabian Oldpermic Oldpersian Oldsogdian Oldsoutharabian Oldturkic Olduyghur Olonal
    Oriya Osage Osmanya Pahawhhmong Palmyrene Paucinhau Phagspa Phoenician Plrd Protocuneiform
    Psalterpahlavi Rejang Runic Samaritan Saurashtra Seal Sharada Shavian Siddham Sidetic
    Signwriting Sinhala Sogdian Sorasompeng Soyombo Sundanese Sunuwar Sylotinagri Syriac Tagalog
    Tagbanwa Taile Taitham Taiviet Taiyo Takri Tamil Tangsa Tangut Telugu Thaana Thai Tibetan
    Tifinagh Tirhuta Todhri Tolongsiki Toto Tulutigalari Ugaritic Vai Vithkuqi Wancho Warangciti
    Yezidi Yi Zanabazarsquare
"""


@cache
def _script_finder() -> "regex.Pattern[str]":
    groups = []
    for name in _NAMES.split():
        with suppress(regex.error):  # an older `regex` lacks the newest scripts
            groups.append(regex.compile(rf"(?P<{name}>\p{{Script={name}}})").pattern)
    return regex.compile("|".join(groups))


@lru_cache(maxsize=65_536)
def script_of(character: str) -> str:
    """The Unicode script: `Latin`, `Han`, `Common` for digits and signs, or `Unknown`."""
    match = _script_finder().match(character, concurrent=False)
    return (match and match.lastgroup) or "Unknown"
