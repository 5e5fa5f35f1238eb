"""What stands at each code of the fonts that say nothing else about their glyphs."""

from untypeset.fonts import pieces
from untypeset.fonts.symbol import UNKNOWN

_ = UNKNOWN
_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SMALL = _CAPITALS.lower()
_GREEK = "ΓΔΘΛΞΠΣΥΦΨΩ"
_ASCII = "".join(map(chr, range(32, 127)))
_TIPS = pieces.TIP_DOWN_LEFT + pieces.TIP_DOWN_RIGHT + pieces.TIP_UP_LEFT + pieces.TIP_UP_RIGHT

ENCODINGS = {
    "OT1": f"{_GREEK}ﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ{_}!”#$%&’()*+,-./0123456789:;¡=¿?@{_CAPITALS}[“]ˆ˙‘{_SMALL}–—˝˜¨",
    "OT1-typewriter": f"{_GREEK}↑↓'¡¿ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ␣{_ASCII[1:]}¨",
    "T1": f'`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—{_}0ıȷﬀﬁﬂﬃﬄ␣!"#$%&’{_ASCII[8:64]}‘{_ASCII[65:]}-'
    "ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£"
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖŒØÙÚÛÜÝÞẞàáâãäåæçèéêëìíîïðñòóôõöœøùúûüýþß",
    "TS1": f"{_ * 36}${_ * 2}'{_ * 2}*{_},{_}./0123456789{_ * 2}⟨−⟩{_ * 69}†‡‖‰•℃{_ * 13}™{_ * 10}"
    f"¢£¤¥¦§¨©ª{_}¬{_}®¯°±²³´µ¶·※¹º√¼½¾€{_ * 22}×{_ * 31}÷",
    "OML": f"{_GREEK}αβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁{pieces.LEFT_HOOK}{pieces.RIGHT_HOOK}▷◁0123456789.,</>⋆∂"
    f"{_CAPITALS}♭♮♯⌣⌢ℓ{_SMALL}ıȷ℘{pieces.VECTOR}⁀",
    "OMS": f"−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽{pieces.NOT}{pieces.MAPS_TAIL}∀∃¬∅ℜℑ⊤⊥ℵ"
    f"{_CAPITALS}∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{{}}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠",
    "OMX": "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂"
    f"∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{{}}√√√√⎷⏐{pieces.RADICAL_TOP}‖↑↓{_TIPS}⇑⇓",
    "MSA": f"⊡⊞⊠□■▪◊⧫↻↺⇌⇋⊟⊩⊪⊨↠↞⇇⇉⇈⇊↾⇂↿⇃↣↢⇆⇄↰↱⇝↭↫↬≗≿≳⪆⊸∴∵≑≜≾≲⪅⪕⪖⋞⋟≼≦⩽≶‵{pieces.SHAFT}≓≒≽≧⩾≷"
    "⊏⊐⊳⊲⊵⊴★≬▼▶◀⇢⇠△▲▽≖⋚⋛⪋⪌¥⇛⇚✓⊻⊼⩞∠∡∢∝⌣⌢⋐⋑⋓⋒⋏⋎⋋⋌⫅⫆≏≎⋘⋙⌜⌝®Ⓢ⋔∔∽⋍⌞⌟✠∁⊺⊚⊛⊝",
    "MSB": "≨≩≰≱≮≯⊀⊁≨≩≰≱⪇⪈⋠⋡⋨⋩⋦⋧≰≱⪵⪶⪹⪺⪉⪊≁≇╱╲⊊⊋⊈⊉⫋⫌⫋⫌⊊⊋⊈⊉∦∤∤∦⊬⊮⊭⊯⋭⋬⋪⋫↚↛⇍⇏⇎↮⋇⌀∄"
    f"{_CAPITALS}ˆˆ˜˜{_}Ⅎ⅁{_ * 4}℧ð≂ℶℷℸ⋖⋗⋉⋊∣∥∖∼≈≊⪸⪷↶↷ϝϰkℏℏ϶",
    "ASCII": _ * 32 + _ASCII,
    "symbol": f"{_ * 32} !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
    f"αβχδεϕγηιφκλμνοπθρστυϖωξψζ{{|}}∼{_ * 33}€Υ′≤/∞ƒ♣♢♡♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐{pieces.SHAFT}↵"
    f"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪{_}⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    "mtextra": f"{_ * 35}ˇˆ˜˙{_ * 21}◁≪▷≫{_ * 3}∐ƛ{_ * 4}⋂{_}…⋯⋮⋰⋱≜∵{_ * 3}⋃{_ * 10}‵↦↕⇕{_ * 2}≻{_}ℏ{_ * 3}ℓ∓{_}∘≺{_}"
    f"{pieces.VECTOR}{pieces.LEFT_VECTOR}",
}


def _changed(encoding: str, changes: dict[int, str]) -> str:
    """Each change is a run of characters that starts at its code."""
    table = list(ENCODINGS[encoding].ljust(256, _))
    for code, run in changes.items():
        table[code : code + len(run)] = run
    return "".join(table)


# Publishers' fonts that keep TeX's codes, under glyph names that have nothing to do with what they show.
ENCODINGS |= {
    "mathtime-italic": _changed("OML", {0x2E: "()", 0x8A: "!", 0x8C: "[]"}),
    "mathtime-symbols": _changed(
        "OMS", {0x41: f"{_}∘+={pieces.VECTOR}▷◁{_};`´ˇ˘¯ˆ˙˜¨≀{_ * 3}:{_ * 3}", 0x8A: "≅", 0x85: "∉", 0xA4: "≠"}
    ),
    "advent-italic": ENCODINGS["OML"],
    "advent-symbols": _changed("OMS", {0xBC: "=[", 0xDE: ")", 0xF0: "(", 0xFE: "+", 0x8A: "]"}),
}
# The fonts of mathabx, in rows of 64 codes. An underscore stands for a symbol that LaTeX has no common command for.
_MATHABX = {
    "matha": (
        "+−×÷⋅∘∗∗±∓⋉⋊⋄•⋆_=≡∼≈≃≅≍∣≠≢≁≉≄≇_∤¬≪≫#⊢⊣⊬_⊨_⊭_⊩_⊮_∘′″‴_♭♮♯∞∝†‡__⨿√"
        "∀∁∂_∃∄Ⅎ⅁∅⌀⊤⊥__⋏⋎∈∋∉∌∉___∩∪⊎⊓⊔_∧∨⊕⊖⊗_⊙_⊛______⊘__()[]{}⟦⟧⟨⟩\\/|‖_\u0338"
        "⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊊_⫅⫆__⫋⫌__⋐⋑__◁▷⋪⋫⊴⊵⋬⋭<>≮≯≤≥≰≱≤≥__⪇⪈≦≧__≨≩__⪕⪖__≶≷⋚⋛⪋⪌"
        "≲≳__⋦⋧⪅⪆__⪉⪊⋖⋗⋘⋙←→↑↓↖↗↙↘↔↕↚↛↮⎯├┤↼⇀↽⇁↿⇃↾⇂⇋⇌______⇐⇒⇑⇓⇔⇕⇍⇏⇎="
    ),
    "mathb": (
        "∔____□_____⋇__★____≓≒≔≕___≗≖≜___≬⌣⌢_⋋⋌⋔⋈__⊯_⊪_________∴∵_˙¨\u20db_∠∡∢"
        "________________________⊼⊻⩞_____⊞⊟⊠_⊡_____________⌈⌉⌊⌋__⌜⌝⌞⌟____"
        "⊏⊐__⊑⊒_______________________▼◀▶≺≻⊀⊁≼≽__⪯⪰⋠⋡__________⋞⋟________"
        "≾≿__⋨⋩⪷⪸__⪹⪺____⇇⇉⇈⇊⇆⇄____________⸧⸦╱╲__↰↱__↫↬__↶↷____↺↻_⇝↭"
    ),
    "mathx": (
        "(((((((|)))))))‖[[[[[[[_]]]]]]]|{{{{{{{{}}}}}}}}⟦⟦⟦⟦⟦⟦⟦_⟧⟧⟧⟧⟧⟧⟧_"
        "⟨⟨⟨⟨⟩⟩⟩⟩\\\\\\\\////⌈⌈⌈⌈⌉⌉⌉⌉⌊⌊⌊⌊⌋⌋⌋⌋√√√√√√√√⏞⏞⏞⏞⏟⏟⏟⏟ˆˇ˜¯\u20d7___________"
        "_________________⨉_⋂⋃⨄⨅⨆_⋀⋁______⨉_⋂⋃⨄⨅⨆_⋀⋁_____∑∏∐∫∬∭∮∯∑∏∐∫∬∭∮∯"
        "⨁_⨂_⨀___________________________⨁_⨂_⨀"
    ),
}
ENCODINGS |= {name: table.replace("_", UNKNOWN) for name, table in _MATHABX.items()}
BY_CODE = (*_MATHABX, "mtextra", "mathtime-italic", "mathtime-symbols", "advent-italic", "advent-symbols")


def character_at(encoding: str, code: int) -> str:
    table = ENCODINGS.get(encoding, "")
    return table[code] if 0 <= code < len(table) else UNKNOWN
