"""`untypeset export`."""

from argparse import Namespace
from contextlib import closing

from untypeset.cli.terminal import Steps, say
from untypeset_export import describe_download, export_model


def run(arguments: Namespace) -> int:
    if not arguments.source:
        say(describe_download())
    with closing(Steps()) as steps:
        folder = export_model(
            exporter=arguments.exporter, device=arguments.device, source=arguments.source, progress=steps.report
        )
    say(f"The model is installed in {folder}.")
    return 0
