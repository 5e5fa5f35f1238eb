"""A MuPDF device that records what a page paints, in order."""

import ctypes
import math
from functools import lru_cache
from typing import Any, NamedTuple

from pymupdf import mupdf

from untypeset.geometry import Box
from untypeset.pdf.ink import Colour, Rule, Run, Shape
from untypeset.pdf.paths import STRAIGHT_POINTS, segment_count, straight_pieces
from untypeset.pdf.text_spans import Matrix, SpanReader
from untypeset.pdf.typefaces import Typefaces

# The heaviest rule of a table or a fraction; anything thicker is a shape.
MAX_RULE_POINTS = 2.2
# So many paths with no text between them are a plot's data. The rest add nothing, and are not looked at.
MAX_PATHS_IN_A_ROW = 2000
# Only the first paths in a row are taken apart: a table's grid needs few.
MAX_PATHS_WALKED = 40
MAX_SEGMENTS_WALKED = 2000
# Paint that is fainter than this cannot be seen.
MIN_ALPHA = 0.02
WHITE_LEVEL = 0.97

_PATH_CALLS = ("fill_path", "stroke_path")
_CALLS = (
    *_PATH_CALLS, "fill_text", "stroke_text", "clip_text", "clip_stroke_text", "ignore_text", "fill_image",
    "fill_image_mask", "fill_shade", "clip_path", "clip_stroke_path", "clip_image_mask", "pop_clip", "begin_mask",
    "end_mask", "begin_group", "end_group", "begin_tile", "end_tile",
)  # fmt: skip


class _Clip(NamedTuple):
    box: Box
    exact: bool  # all of the box gets painted, at full strength


class Recorder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, page: Box, typefaces: Typefaces) -> None:
        super().__init__()
        for call in _CALLS:
            getattr(self, f"use_virtual_{call}")()
        self.runs: list[Run] = []
        self.rules: list[Rule] = []
        self.shapes: list[Shape] = []
        self.invisible = 0
        self.order = 0
        self.longest_path = 0
        self._spans = SpanReader(typefaces)
        self._clips = [_Clip(page, exact=True)]
        self._masks_open = 0
        self._paths_in_a_row = 0
        self._colours: dict[bytes, Colour] = {}

    def fill_text(self, _: Any, text: Any, ctm: Any, space: Any, colour: Any, alpha: float, *rest: Any) -> None:
        if alpha < MIN_ALPHA:
            self.ignore_text(_, text)
        else:
            self._add_text(text, ctm, self._colour(space, colour))

    def stroke_text(self, _: Any, text: Any, stroke: Any, *rest: Any) -> None:
        self.fill_text(_, text, *rest)

    def clip_text(self, _: Any, text: Any, ctm: Any, scissor: Any) -> None:
        """Text that is filled with a gradient or a pattern."""
        self._add_text(text, ctm, None)
        self._push(_box(mupdf.ll_fz_bound_text(text, None, ctm)), exact=False)

    def clip_stroke_text(self, _: Any, text: Any, stroke: Any, *rest: Any) -> None:
        self.clip_text(_, text, *rest)

    def ignore_text(self, _: Any, text: Any, *rest: Any) -> None:
        span = text.head
        while span:
            self.invisible += span.len
            span = span.next

    def _add_text(self, text: Any, ctm: Any, colour: Colour | None) -> None:
        if self._masks_open:
            return
        if self._paths_in_a_row >= MAX_PATHS_IN_A_ROW:
            self._listen_to_paths(True)
        self._paths_in_a_row = 0
        matrix, clip, span = _matrix(ctm), self._clips[-1].box, text.head
        while span:
            glyphs, angle = self._spans.read(span, matrix, self.order)
            self.order += span.len
            last = self.runs[-1] if self.runs else None
            if last and not angle and not last.angle and last.colour == colour and last.clip is clip:
                last.glyphs += glyphs
            elif glyphs:
                self.runs.append(Run(glyphs, angle, colour, clip))
            span = span.next

    def fill_path(
        self, _: Any, path: Any, even_odd: int, ctm: Any, space: Any, colour: Any, alpha: float, __: Any
    ) -> None:
        self._add_path(path, ctm, None, self._colour(space, colour), alpha)

    def stroke_path(
        self, _: Any, path: Any, stroke: Any, ctm: Any, space: Any, colour: Any, alpha: float, __: Any
    ) -> None:
        pen = stroke.linewidth * math.sqrt(abs(ctm.a * ctm.d - ctm.b * ctm.c))
        self._add_path(path, ctm, pen, self._colour(space, colour), alpha)

    def _add_path(self, path: Any, ctm: Any, pen: float | None, colour: Colour, alpha: float) -> None:
        self._paths_in_a_row += 1
        if self._paths_in_a_row == MAX_PATHS_IN_A_ROW:
            self._listen_to_paths(False)
        box = _box(mupdf.ll_fz_bound_path(path, None, ctm))
        is_line = min(box.width, box.height) <= (MAX_RULE_POINTS if pen is None else STRAIGHT_POINTS)
        if is_line or (pen is None and mupdf.ll_fz_path_is_rect(path, ctm)):
            self._add_bar(box if pen is None else _stroked(box, pen), colour, alpha)
            return
        walk = self._paths_in_a_row <= MAX_PATHS_WALKED or (pen is not None and mupdf.ll_fz_path_is_rect(path, ctm))
        segments = segment_count(path)
        self.longest_path = max(self.longest_path, segments)
        pieces = (
            straight_pieces(path, _matrix(ctm), pen is not None) if walk and segments <= MAX_SEGMENTS_WALKED else []
        )
        if pen is not None:
            pieces = [_stroked(piece, pen) for piece in pieces]
        if pieces and (len(pieces) == 1 or all(map(_is_thin, pieces))):
            for piece in pieces:
                self._add_bar(piece, colour, alpha, solid=False)
        elif alpha >= MIN_ALPHA:
            self._add_shape(box.grown((pen or 0) / 2, (pen or 0) / 2), colour, filled=pen is None)

    def _add_bar(self, box: Box, colour: Colour, alpha: float, solid: bool = True) -> None:
        if alpha < MIN_ALPHA:
            return
        if not _is_thin(box):
            self._add_shape(box, colour, rectangular=True, opaque=solid and alpha == 1)
        elif min(colour) < WHITE_LEVEL and (shown := self._shown(box)):
            self.rules.append(Rule(*shown, self.order))

    def _add_shape(self, box: Box, colour: Colour | None, *, opaque: bool = False, **kind: bool) -> None:
        if shown := self._shown(box):
            self.shapes.append(Shape(*shown, self.order, colour, opaque=opaque and self._clips[-1].exact, **kind))

    def _shown(self, box: Box) -> Box | None:
        self.order += 1
        box = box.within(self._clips[-1].box)
        return None if self._masks_open or box.x0 > box.x1 or box.y0 > box.y1 else box

    def _listen_to_paths(self, listen: bool) -> None:
        for call in _PATH_CALLS:
            getattr(self, f"use_virtual_{call}")(listen)

    def fill_image(self, _: Any, image: Any, ctm: Any, alpha: float, __: Any) -> None:
        if alpha >= MIN_ALPHA:
            level = not (ctm.b or ctm.c) or not (ctm.a or ctm.d)
            opaque = level and alpha == 1 and not image.use_colorkey and not image.mask
            self._add_shape(_unit_square(ctm), None, opaque=opaque, bitmap=True)

    def fill_image_mask(self, _: Any, image: Any, ctm: Any, space: Any, colour: Any, alpha: float, __: Any) -> None:
        box = _unit_square(ctm)
        if image.w == image.h == 1:
            self._add_bar(box, self._colour(space, colour), alpha)
        else:
            self._add_shape(box, None, bitmap=True)

    def fill_shade(self, _: Any, shade: Any, ctm: Any, *rest: Any) -> None:
        self._add_shape(_box(mupdf.ll_fz_bound_shade(shade, ctm)), None)

    def clip_path(self, _: Any, path: Any, even_odd: int, ctm: Any, scissor: Any) -> None:
        self._push(_box(mupdf.ll_fz_bound_path(path, None, ctm)), exact=bool(mupdf.ll_fz_path_is_rect(path, ctm)))

    def clip_stroke_path(self, _: Any, path: Any, stroke: Any, ctm: Any, scissor: Any) -> None:
        self._push(_box(mupdf.ll_fz_bound_path(path, stroke, ctm)), exact=False)

    def clip_image_mask(self, _: Any, image: Any, ctm: Any, scissor: Any) -> None:
        self._push(_unit_square(ctm), exact=False)

    def begin_mask(self, *_: Any) -> None:
        self._masks_open += 1
        self._push(self._clips[-1].box, exact=False)

    def end_mask(self, *_: Any) -> None:
        self._masks_open -= 1

    def begin_group(
        self, _: Any, area: Any, space: Any, isolated: int, knockout: int, blend: int, alpha: float
    ) -> None:
        box = self._clips[-1].box if alpha >= MIN_ALPHA else Box(0, 0, -1, -1)
        self._push(box, exact=alpha == 1 and blend == mupdf.FZ_BLEND_NORMAL)

    def begin_tile(self, *_: Any) -> int:
        """A pattern fills the clip; what its cell holds is not content."""
        self._add_shape(self._clips[-1].box, None)
        self._masks_open += 1
        return 0

    def pop_clip(self, _: Any) -> None:
        if len(self._clips) > 1:
            self._clips.pop()

    end_group = pop_clip
    end_tile = end_mask

    def _push(self, box: Box, exact: bool) -> None:
        outer = self._clips[-1]
        self._clips.append(_Clip(box.within(outer.box), exact and outer.exact))

    def _colour(self, space: Any, values: Any) -> Colour:
        if space is None:
            return (0, 0, 0)
        key = space.name.encode(errors="replace") + ctypes.string_at(int(values), 4 * space.n)
        if key not in self._colours:
            rgb, parameters = _conversion()
            self._colours[key] = mupdf.ll_fz_convert_color(space, values, rgb.m_internal, None, parameters.internal())[
                :3
            ]
        return self._colours[key]


@lru_cache
def _conversion() -> tuple[Any, Any]:
    return mupdf.FzColorspace(mupdf.FzColorspace.Fixed_RGB), mupdf.FzColorParams()


def _box(rect: Any) -> Box:
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


def _matrix(ctm: Any) -> Matrix:
    return ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f


def _unit_square(ctm: Any) -> Box:
    a, b, c, d, e, f = _matrix(ctm)
    return Box(
        e + min(a, 0) + min(c, 0), f + min(b, 0) + min(d, 0), e + max(a, 0) + max(c, 0), f + max(b, 0) + max(d, 0)
    )


def _stroked(line: Box, pen: float) -> Box:
    return line.grown(0, pen / 2) if line.width >= line.height else line.grown(pen / 2, 0)


def _is_thin(box: Box) -> bool:
    return min(box.width, box.height) <= MAX_RULE_POINTS
