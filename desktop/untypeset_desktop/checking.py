"""Walk through what the converter was unsure of, and have the other reader read a part again."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from untypeset.document import Block, Figure, InlineFormula, Located, Place, Reader, Unread
from untypeset.geometry import around
from untypeset.pixels.region import PixelRegion
from untypeset_desktop.crops import CropReader, task_for
from untypeset_desktop.desk import Desk
from untypeset_desktop.editing.doubt_bar import DoubtBar
from untypeset_desktop.pages.rasters import image_of
from untypeset_desktop.pages.tasks import Cutting
from untypeset_desktop.papers.paper import Paper
from untypeset_desktop.picking import CROP_PIXEL_RATIO, crop_round
from untypeset_desktop.text.atlas import doubt_of
from untypeset_desktop.text.rereading import replacements
from untypeset_desktop.text.splices import Splice


class Checker(QObject):
    told = Signal(str)

    def __init__(self, desk: Desk, crops: CropReader) -> None:
        super().__init__(desk)
        self._desk, self._crops = desk, crops
        self._doubt: Located | None = None
        self.bar = DoubtBar(self.step, lambda: self._read_again([self._doubt] if self._doubt else []))
        desk.bars.addWidget(self.bar)

    def step(self, by: int = 1) -> None:
        """To the next doubt after the cursor, or the last before it."""
        atlas, cursor = self._desk.atlas, self._desk.editor.selection
        doubts = [(span, item) for item in (atlas.doubtful if atlas else []) if (span := self._desk.range_of(item))]
        if not doubts:
            self.bar.hide()
            self.told.emit("Nothing is marked as doubtful.")
            return
        here = next((n for n, (span, _) in enumerate(doubts) if span == cursor), None)
        before = sum(span[0] < cursor[0] for span, _ in doubts)
        index = (before - (by < 0) if here is None else here + by) % len(doubts)
        item = self._doubt = doubts[index][1]
        self.bar.show_doubt(f"Doubt {index + 1} of {len(doubts)}", doubt_of(item) or "")
        self._desk.go_to(item, select=True)
        if item.places:
            self._desk.pages.pictures.cut(self._place_of([item]), self._show_crop)

    def read_selection_again(self) -> None:
        """The formula or the block at the cursor, or the selected blocks on the first of their pages."""
        start, end = self._desk.editor.selection
        item = self._desk.item_at(start + (start < end))
        if not item or not item.places or ((span := self._desk.range_of(item)) and end <= span[1]):
            self._read_again([item] if item else [])
        else:
            spans = ((block, self._desk.range_of(block)) for block in self._blocks_within(item.places[0].page))
            self._read_again([block for block, span in spans if span and span[0] < end and start < span[1]])

    def read_page_again(self) -> None:
        self._read_again(self._blocks_within(self._desk.pages.page_in_view()))

    def _blocks_within(self, page: int) -> list[Located]:
        """A block that goes on over the page's edge would lose its other half."""
        items = {item.id: item for _, item in self._desk.atlas.blocks_on(page)} if self._desk.atlas else {}
        return [i for i in items.values() if _one_page(i) and not isinstance(i, Figure)]

    def _place_of(self, items: list[Located]) -> Place:
        page = items[0].places[0].page
        if not items[0].places[0].box.area and page <= len(self._desk.pages.sizes):
            return self._desk.pages.whole_page(page)
        return Place(page, around(crop_round(item).box for item in items))

    def _show_crop(self, cut: Cutting) -> None:
        self.bar.crop.show_image(image_of(cut.raster, CROP_PIXEL_RATIO))

    def _read_again(self, items: list[Located]) -> None:
        paper = self._desk.paper
        if not paper or not paper.snapshot or not items or not all(item.places for item in items):
            self.told.emit("There is nothing here to read again.")
            return
        place = self._place_of(items)
        if len(items) == 1 and not self._fills(items[0], place):
            self.told.emit("This runs over a line, a column or a page. Drag a box round each part to read it.")
            return
        by_glyphs = all(item.reader is Reader.MODEL and not isinstance(item, Unread) for item in items)
        self.told.emit(f"Reading again {'from the glyphs' if by_glyphs else 'with the model'}…")
        done = partial(self._replace, paper, {item.id: self._text_of(item) for item in items}, items)

        def cut_out(cut: Cutting) -> None:
            if by_glyphs:
                done(cut.blocks)
            else:
                self._crops.read(PixelRegion(cut.place, cut.raster, task_for(items)), done)

        self._desk.pages.pictures.cut(place, cut_out, paper.snapshot.style if by_glyphs else None)

    def _fills(self, item: Located, place: Place) -> bool:
        """Whether a box round the item holds nothing else."""
        if len(item.places) == 1:
            return True
        others = self._desk.atlas.blocks_on(place.page) if self._desk.atlas else []
        alone = not any(place.box.holds(box) for box, other in others if other is not item)
        return alone and _one_page(item) and not isinstance(item, InlineFormula)

    def _text_of(self, item: Located) -> str:
        return self._desk.editor.markdown[slice(*self._desk.range_of(item) or (0, 0))]

    def _replace(self, paper: Paper, texts: dict[str, str], items: list[Located], read: list[Block]) -> None:
        if failure := next((block for block in read if isinstance(block, Unread)), None):
            self.told.emit(f"It was not read again: {failure.reason}.")
            return
        if paper is not self._desk.paper or any(self._text_of(item) != texts[item.id] for item in items):
            self.told.emit("The text has changed meanwhile, so the new reading was not put in.")
            return
        new = replacements(items, read)
        step = sorted(Splice(*span, new[i.id]) for i in items if i.id in new and (span := self._desk.range_of(i)))
        step = [splice for splice in step if self._desk.editor.markdown[splice.start : splice.end] != splice.text]
        self._desk.editor.change(step)
        same = "The other reader reads the same." if new else "The other reader finds no text there."
        self.told.emit("Read again. Undo brings the first reading back." if step else same)


def _one_page(item: Located) -> bool:
    return len({place.page for place in item.places}) == 1
