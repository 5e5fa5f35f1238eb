"""What a click, a dragged box or the cursor picks out to be copied."""

from PySide6.QtCore import QObject, Signal

from untypeset.document import Located, Place, Reader, Unread
from untypeset.geometry import around
from untypeset.layout.style import DocumentStyle
from untypeset.pixels.region import PixelRegion
from untypeset_desktop.copying.clips import Clip
from untypeset_desktop.copying.copier import Copier
from untypeset_desktop.crops import task_for
from untypeset_desktop.desk import Desk
from untypeset_desktop.pages.rasters import image_of
from untypeset_desktop.pages.tasks import Cutting
from untypeset_desktop.text.chunks import chunk_at
from untypeset_desktop.text.formulas import formula_at, formulas_in
from untypeset_desktop.text.rereading import markdown_of

# A crop has 3 pixels to a point; shown at this ratio, 10-point type is as large as the preview's.
CROP_PIXEL_RATIO = 1.7
CROP_MARGIN_PT = 2.0
# Taller than five lines, a box on a scan is seldom one formula.
TALLEST_FORMULA_PT = 70.0


def crop_round(item: Located) -> Place:
    page = item.places[0].page
    return Place(page, around(box for n, box in item.places if n == page).grown(CROP_MARGIN_PT, CROP_MARGIN_PT))


class Picker(QObject):
    told = Signal(str)

    def __init__(self, desk: Desk, copier: Copier) -> None:
        super().__init__(desk)
        self._desk, self._copier = desk, copier
        desk.pages.formula_clicked.connect(self._formula_clicked)
        desk.pages.box_dragged.connect(self._box_dragged)

    def copy_at_cursor(self) -> None:
        """The selection, or else the formula or the table that the cursor is in."""
        text, (start, end) = self._desk.editor.markdown, self._desk.editor.selection
        if (found := formula_at(text, start)) and end <= found.end:
            clip = Clip("display" if found.display else "inline", found.latex)
        else:
            clip = Clip.of(text[start:end] or text[slice(*chunk_at(text, start))])
        if clip.kind == "text" and start == end:
            self.told.emit("Put the cursor in a formula or a table to copy it.")
        else:
            self._copy(clip, self._desk.item_at(start) if clip.kind != "text" else None)

    def _formula_clicked(self, formula: Located) -> None:
        """As it has been edited; as it was read, if it has been deleted."""
        span = self._desk.range_of(formula)
        found = span and next(formulas_in(self._desk.editor.markdown, *span), None)
        as_read = Clip("inline", getattr(formula, "latex", ""))
        self._copy(Clip("display" if found.display else "inline", found.latex) if found else as_read, formula)
        self._desk.go_to(formula)

    def _copy(self, clip: Clip, item: Located | None) -> None:
        self._copier.copy(clip)
        if item and item.places and item.places[0].box.area:
            show = self._copier.expect_original()
            self._desk.pages.pictures.cut(crop_round(item), lambda cut: show(image_of(cut.raster, CROP_PIXEL_RATIO)))

    def _box_dragged(self, place: Place) -> None:
        snapshot = self._desk.paper.snapshot if self._desk.paper else None
        spots = snapshot.atlas.blocks_on(place.page) if snapshot else []
        # A scan's glyphs, if it has any, are a stamp or another program's guesses.
        scanned = any(item.reader is Reader.MODEL and box.meets(place.box) for box, item in spots)
        style = snapshot.style if snapshot else DocumentStyle()
        self._desk.pages.pictures.cut(place, self._box_cut, None if scanned else style)

    def _box_cut(self, cut: Cutting) -> None:
        original = image_of(cut.raster, CROP_PIXEL_RATIO)
        if markdown := markdown_of(cut.blocks):
            self._copier.copy(Clip.of(markdown), original)
            return
        spots = self._desk.atlas.blocks_on(cut.place.page) if self._desk.atlas else []
        known = [item for box, item in spots if cut.place.box.holds(box) and item.reader is Reader.MODEL]
        known = [item for item in known if not isinstance(item, Unread)]
        task = task_for(known) if known else "formula" if cut.place.box.height < TALLEST_FORMULA_PT else "page"
        self._copier.read_and_copy(PixelRegion(cut.place, cut.raster, task), original)
