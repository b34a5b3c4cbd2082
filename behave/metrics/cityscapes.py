"""The Cityscapes benchmark's category scores, from its own evaluation scripts."""

from __future__ import annotations

import copy
import io
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from behave.core.arrays import FloatArray, IntArray
from behave.core.errors import FileError, PredictionError, UnknownNameError, listing
from behave.core.optional import require
from behave.metrics.columns import PREDICTIONS, REFERENCES, Columns, read_samples, rows_of, sample_value
from behave.metrics.masks import png_path, read_mask, write_png
from behave.metrics.protocol import CountedMetric, Metric, check_flag, check_type, require_results
from behave.metrics.tally import Scores, Tally, mean_of_defined

_WEIGHTED = ("tpWeighted", "fnWeighted")


@Metric.register("cityscapes")
@Metric.register("CitysMetric")
@dataclass(eq=False)
class CitysMetric(CountedMetric):
    """Reports the mean category IoU, plain and weighted by instance, from 0 to 1.

    `process` writes each prediction as a label map. Every ground truth in the `val` folder that holds the
    samples' `seg_map_path` then needs one. `compute` scores just the masks that it is given, against the
    paths of their `*_gtFine_labelIds.png`.

    Args:
        ignore_index: has no effect, since the benchmark decides which labels are ignored.
        citys_metrics: can only be "cityscapes".
        to_label_id: the predictions are training ids, which must be turned into label ids.
        suffix: the folder of the label maps, which all ranks must share.
        collect_device: as for any `Metric`.
        prefix: as for any `Metric`.
    """

    ignore_index: int = 255
    citys_metrics: Sequence[str] | str = ("cityscapes",)
    to_label_id: bool = True
    suffix: str = ".format_cityscapes"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_type("citys_metrics", self.citys_metrics, Iterable, "a name or a list of names")
        check_flag("to_label_id", self.to_label_id)
        check_type("suffix", self.suffix, str | PathLike, "a folder")
        names = [self.citys_metrics] if isinstance(self.citys_metrics, str) else list(self.citys_metrics)
        if set(names) != {"cityscapes"}:
            raise UnknownNameError(f"citys_metrics can only be ['cityscapes'], not {listing(names)}.")
        self.citys_metrics = names
        _scripts()  # a missing package should not come to light after hours of training

    def process(self, data_batch: Any, data_samples: Any) -> None:
        """Write each predicted mask of a batch to the folder `suffix`.

        Args:
            data_batch: what the model was given, or None.
            data_samples: its output for each sample, with the right answer.
        """
        written = []
        for row, sample in enumerate(read_samples(data_batch, data_samples), len(self.results)):
            path = png_path(self.suffix, sample, row).absolute()
            written.append((Path(sample_value(sample, "seg_map_path", row)), path))
            write_png(path, self._label_ids(read_mask(sample, PREDICTIONS, row), row))
        self.results += written

    def compute_metrics(self, results: list[Any]) -> Scores:
        """The benchmark's scores of the masks that were written.

        Args:
            results: what `process` recorded.
        """
        require_results(results)
        # Not a search of the folder, where the files of an earlier run could stand in for missing ones.
        written: dict[tuple[str, ...], Path] = {}
        for _, path in results:
            if written.setdefault(_frame(path), path) != path:
                raise PredictionError(f"{written[_frame(path)]} and {path} are both for one frame. Keep one.")
        folders = sorted({_truth_folder(truth) for truth, _ in results})
        truths = sorted({path for folder in folders for path in folder.rglob("*gtFine_labelIds.png")})
        if not truths:
            raise FileError(f"There is no *gtFine_labelIds.png below {folders[0]}. Check seg_map_path.")
        if missing := [truth.name for truth in truths if _frame(truth) not in written]:
            raise PredictionError(f"There is no prediction for {listing(missing)}. Process every image.")
        if strays := [written[frame].name for frame in sorted(written.keys() - set(map(_frame, truths)))]:
            raise FileError(f"There is no ground truth for {listing(strays)} below {folders[0]}.")
        return _tally([(written[_frame(truth)], truth) for truth in truths]).result()

    def tally(self, columns: Columns) -> Tally:
        with tempfile.TemporaryDirectory() as folder:
            pairs = []
            for row, sample in enumerate(rows_of(columns)):
                if not isinstance(sample[REFERENCES], str | Path):
                    raise PredictionError(f"Row {row} of the references must be the path of a labelIds file.")
                pairs.append((Path(folder, f"prediction_{row}.png"), Path(sample[REFERENCES])))
                write_png(pairs[-1][0], self._label_ids(read_mask(sample, PREDICTIONS, row), row))
            return _tally(pairs)

    def _label_ids(self, mask: IntArray, row: int) -> IntArray:
        scripts = _scripts()
        labels = scripts.trainId2label if self.to_label_id else scripts.id2label
        label_ids = np.full(257, -1)  # the last entry serves every value out of range
        for number, label in labels.items():
            label_ids[number] = label.id
        converted = label_ids[np.clip(mask, -1, 256)]
        if (converted < 0).any():
            raise PredictionError(
                f"Sample {row} predicts {listing(np.unique(mask[converted < 0]).tolist())}, which are not "
                f"Cityscapes {'train' if self.to_label_id else 'label'} ids. Check to_label_id."
            )
        return converted


def _scripts() -> Any:
    module = "cityscapesscripts.evaluation.evalPixelLevelSemanticLabeling"
    return require(module, purpose="CitysMetric", extra="cityscapes")


def _frame(path: Path) -> tuple[str, ...]:
    """City, sequence and frame number."""
    return tuple(path.stem.split("_")[:3])


def _truth_folder(path: Path) -> Path:
    # The nearest such folder: the letters "val" may also occur higher up, as in "evaluation".
    return next((folder for folder in path.parents if folder.name == "val"), path.parent)


def _tally(pairs: Sequence[tuple[Path, Path]]) -> Tally:
    scripts = _scripts()
    settings = copy.copy(scripts.args)
    shape = scripts.generateMatrix(settings).shape
    categories = scripts.generateInstanceStats(settings)["categories"]
    table = []
    for predicted, truth in pairs:
        confusion, instances = scripts.generateMatrix(settings), scripts.generateInstanceStats(settings)
        with _tamed(scripts, truth):
            scripts.evaluatePair(str(predicted), str(truth), confusion, instances, {}, settings)
        weighted = [instances["categories"][name][count] for name in categories for count in _WEIGHTED]
        table.append(np.concatenate([confusion.ravel(), weighted]))

    def averages(sums: FloatArray) -> FloatArray:
        confusion, weighted = np.split(sums, [np.prod(shape)])
        for name, counts in zip(categories, weighted.reshape(-1, len(_WEIGHTED)), strict=True):
            categories[name].update(zip(_WEIGHTED, counts, strict=True))
        matrix, instances = confusion.reshape(shape), {"categories": categories}
        by_category = [
            (
                scripts.getIouScoreForCategory(name, matrix, settings),
                scripts.getInstanceIouScoreForCategory(name, matrix, instances, settings),
            )
            for name in scripts.category2labels
        ]
        return mean_of_defined(np.transpose(by_category))

    def finish(sums: FloatArray) -> Scores:
        plain, weighted = np.transpose([averages(row) for row in sums])
        return {"averageScoreCategories": plain, "averageScoreInstCategories": weighted}

    return Tally.of_sums(table, finish)


@contextmanager
def _tamed(scripts: Any, truth: Path) -> Iterator[None]:
    """The scripts print a problem and exit the process, and they call `in1d`, which numpy has removed."""
    scripts.np = SimpleNamespace(**{**vars(np), "in1d": np.isin})
    try:
        with redirect_stdout(io.StringIO()) as printed:
            yield
    except SystemExit:
        problem = printed.getvalue().strip().removeprefix("ERROR: ")
        raise FileError(f"Cannot score {truth}: {problem}") from None
    finally:
        scripts.np = np
