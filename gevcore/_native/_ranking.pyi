from collections.abc import Callable

sort_descending: Callable[..., None]
first_non_permutation: Callable[..., int]
against_targets: Callable[..., None]
precision_surrogate: Callable[..., None]
precision_loss: Callable[..., None]
score_surrogate: Callable[..., None]
graph_surrogate: Callable[..., None]
disagreement: Callable[..., None]
grade_targets: Callable[..., None]
grade_disagreement: Callable[..., None]
decode_graph: Callable[..., bool]
