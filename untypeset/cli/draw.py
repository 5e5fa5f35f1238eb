"""`untypeset draw`."""

from argparse import Namespace

from untypeset.cli.batch import Batch, job_for
from untypeset.cli.terminal import say
from untypeset.saving import Destination, stem_for
from untypeset.write.overlay import draw_overlay


def run(arguments: Namespace) -> int:
    batch = Batch(arguments.jobs)
    [(job, pages)] = batch.run([job_for(arguments.file, arguments, pictures=False)])
    for page in sorted(pages or (), key=lambda page: page.number):
        picture = (arguments.output or job.path.parent) / f"{stem_for(job.path)}-page-{page.number}.png"
        Destination(job.path, picture).save(draw_overlay(job.path, job.password, page), force=arguments.force)
        say(f"Wrote {picture}.")
    return batch.exit_code
