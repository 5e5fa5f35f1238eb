"""The checkpoints that can be exported, each pinned to a revision and to its files' digests."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Checkpoint:
    repository: str
    revision: str
    sha256: Mapping[str, str]
    download_bytes: int

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def address(self) -> str:
        return f"https://huggingface.co/{self.repository}/tree/{self.revision}"

    def how_to_carry(self) -> str:
        """For a computer with no network."""
        return (
            f"With no network, copy {', '.join(self.sha256)} from {self.address} into a folder on a disk, "
            "and run `untypeset export --from FOLDER`."
        )


GRANITE_DOCLING = Checkpoint(
    repository="ibm-granite/granite-docling-258M",
    revision="cfc93c2fafd4b19bc7ea2f4206d4579d0ab9de6a",
    sha256={
        "config.json": "4fbb5d2ad9549663e5740b36a5f45cb3d861d20d2e1c158af8569765f9864f30",
        "tokenizer.json": "673ef3c60759806916ebf37c5d9b79f7ffd53a1419f1ebd75bfec8f177c2b1b3",
        "model.safetensors": "1cdad234deb1cde18ee6a586f849057f19851daf1fedce2e40aff791dbe46f61",
    },
    download_bytes=522_247_879,
)
