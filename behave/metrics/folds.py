"""PHYRE's train, dev and test folds, over any ids of the form `template:instance`."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from behave.core.classes import is_index
from behave.core.errors import UsageError, brief, listing, suggestion

CROSS_TEMPLATE, WITHIN_TEMPLATE = SETUPS = ("cross_template", "within_template")
MAIN_EVAL_SETUPS = tuple(f"{tier}_{setup}" for tier in ("ball", "two_balls") for setup in SETUPS)
_TIERS = ("ball", "two_balls", "ramp")
_KEPT = 0.8  # from the test part, and then from the dev part

Fold = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]


def list_eval_setups() -> tuple[str, ...]:
    return tuple(sorted(MAIN_EVAL_SETUPS))


def eval_setup_to_action_tier(eval_setup_name: str) -> str:
    for tier in _TIERS:
        if str(eval_setup_name).startswith(tier):
            return tier
    raise UsageError(f"The setup {brief(eval_setup_name)} has no tier: none of {listing(_TIERS)} starts it.")


def get_fold(eval_setup: str, seed: int, task_ids: Iterable[str] | None = None) -> Fold:
    """Split `task_ids` into sorted (train, dev, test), about 64, 16 and 20 in a hundred.

    `"cross_template"` gives each template to one part, and `"within_template"` splits each template's
    instances. PHYRE's names for these work too, and on its ids give its folds.
    """
    known = (*SETUPS, *MAIN_EVAL_SETUPS)
    if eval_setup not in known:
        raise UsageError(f"There is no evaluation setup {brief(eval_setup)}. {suggestion(eval_setup, known)}")
    if not is_index(seed):
        raise UsageError(f"The seed of a fold is a whole number, not {brief(seed)}.")
    instances = _by_template(task_ids)
    if eval_setup.endswith(CROSS_TEMPLATE):
        kept, test = _cut(instances, f"ball_cross_template_half_{seed}", round)
        parts = (*_cut(kept, f"dev_ball_cross_template_half_{seed}", int), test)
        train, dev, test = ([task for template in part for task in instances[template]] for part in parts)
    else:
        cuts = [_cut(tasks, f"ball_online_ind_tasks{seed}", round) for tasks in instances.values()]
        train, dev = _cut([task for kept, _ in cuts for task in kept], f"make_dev{seed}", int)
        test = [task for _, rest in cuts for task in rest]
    return tuple(sorted(train)), tuple(sorted(dev)), tuple(sorted(test))


def _by_template(task_ids: Iterable[str] | None) -> dict[str, list[str]]:
    tasks = [] if task_ids is None or isinstance(task_ids, str) else list(task_ids)
    if not tasks:
        raise UsageError("Pass task_ids, a list of 'template:instance' ids. behave ships none of PHYRE's.")
    instances = defaultdict(list)
    for row, task in enumerate(tasks):
        if not isinstance(task, str) or ":" not in task:
            raise UsageError(f"Task id {row} is {brief(task)}. An id has the form 'template:instance'.")
        instances[task.partition(":")[0]].append(task)
    if repeated := [task for task, count in Counter(tasks).items() if count > 1]:
        raise UsageError(f"The task ids repeat {listing(repeated)}, which could then be in two parts.")
    return instances


def _cut(items: Iterable[str], salt: str, rounding: Callable[[float], int]) -> tuple[list[str], list[str]]:
    def digest(item: str) -> str:
        return hashlib.md5((item + salt).encode("utf-8", "surrogatepass"), usedforsecurity=False).hexdigest()

    ordered = sorted(items, key=digest)
    size = rounding(_KEPT * len(ordered))
    return ordered[:size], ordered[size:]
