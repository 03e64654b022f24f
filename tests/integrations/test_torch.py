"""The PyTorch interface: its arguments, and its derivatives under every transform."""

import io
import math
import pickle
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from torch import func  # noqa: E402
from torch.autograd import forward_ad  # noqa: E402

import gevcore  # noqa: E402
from gevcore import _batch, _threaded  # noqa: E402
from gevcore._catalogue import LOSSES  # noqa: E402
from gevcore.integrations import torch as gt  # noqa: E402
from gevcore.integrations.torch import _autograd  # noqa: E402

XI = 0.25
# The first score is outside the support.
THETA = torch.tensor([-6, -1.5, -0.2, 0.4, 1.3, 7], dtype=torch.float64)
Y = torch.tensor([0, 1, 0.3, 0, 1, 0], dtype=torch.float64)
WEIGHT = torch.tensor([1, 2, 0.5, 0, 3, 1], dtype=torch.float64)
NAMES = {f"{row.name}_loss": row.class_name for row in LOSSES}


@pytest.fixture(params=NAMES)
def name(request):
    return request.param


@pytest.fixture
def loss(name):
    return getattr(gt, name)


@pytest.fixture
def core(name):
    """The core's weighted value, gradient and Hessian at THETA."""
    loss = getattr(gevcore, NAMES[name])(XI)
    methods = loss.loss, loss.gradient, loss.hessian
    return [torch.from_numpy(method(THETA, Y, WEIGHT)) for method in methods]


@pytest.fixture
def total(loss):
    return lambda theta: loss(theta, Y, XI, WEIGHT, "sum")


def assert_near(actual, expected):
    """Within 32 eps of the expected dtype, relative to each element."""
    first = expected if isinstance(expected, torch.Tensor) else expected[0]
    torch.testing.assert_close(actual, expected, rtol=32 * torch.finfo(first.dtype).eps, atol=0)


def leaf(tensor=THETA):
    return tensor.detach().clone().requires_grad_()


def test_a_confident_positive_is_not_clamped():
    theta = torch.tensor([1e4], requires_grad=True)
    value = gt.fenchel_young_loss(theta, torch.ones(1), 0.5)
    value.backward()
    assert value.item() == pytest.approx(2 / 5001, rel=1e-6, abs=0)
    assert theta.grad.item() == pytest.approx(-1 / 5001**2, rel=1e-6, abs=0)


def test_reductions_and_modules(name, loss, core):
    for reduction, expected in [
        ("none", core[0]),
        ("sum", core[0].sum()),
        ("mean", core[0].mean()),
    ]:
        assert_near(loss(THETA, Y, XI, WEIGHT, reduction), expected)
        assert_near(getattr(gt, NAMES[name])(XI, WEIGHT, reduction)(THETA, Y), expected)
    assert_near(loss(THETA, Y, XI, WEIGHT), core[0].sum() / 6)


def test_a_module_moves_saves_and_prints():
    module = gt.LogLoss(np.float32(0.25), WEIGHT).float()
    assert module.state_dict()["weight"].dtype == torch.float32
    assert repr(module) == "LogLoss(xi=0.25, reduction='mean')"
    assert set(re.findall(rb"gevcore[\w.]*", pickle.dumps(module, 0))) == {gt.__name__.encode()}
    assert pickle.loads(pickle.dumps(module))(THETA, Y) == module(THETA, Y)


def test_weights_broadcast_as_in_bce():
    theta, y, weight = THETA.view(2, 3), Y.view(2, 3), torch.tensor([1, 0, 2])
    each = partial(gt.fenchel_young_loss, theta, y, XI, reduction="none")
    assert_near(each(weight=weight), each() * weight)


def test_empty_scalar_and_integer_inputs():
    assert gt.log_loss(THETA[:0], Y[:0], XI).isnan()
    assert gt.log_loss(THETA[:0], Y[:0], XI, reduction="sum") == 0
    assert gt.log_loss(torch.tensor(0.0), torch.tensor(True), 0, reduction="none") == 1
    assert_near(gt.cdf(torch.tensor([0, 1]), XI), gt.cdf(torch.tensor([0.0, 1.0]), XI))


@pytest.mark.parametrize("name", [*NAMES, "cdf"])
@pytest.mark.parametrize("xi", [-1.5, 0, 0.25])
def test_gradcheck_and_gradgradcheck(name, xi):
    y = torch.where(1 + xi * THETA > 0, Y, float(xi < 0))
    labelled = {} if name == "cdf" else {"target": y, "weight": WEIGHT, "reduction": "none"}
    function = partial(getattr(gt, name), xi=xi, **labelled)
    assert torch.autograd.gradcheck(
        function,
        leaf(),
        check_forward_ad=True,
        check_batched_grad=True,
        check_batched_forward_grad=True,
    )
    assert torch.autograd.gradgradcheck(function, leaf(), check_fwd_over_rev=True)


def test_the_saved_gradient_does_not_give_a_zero_hessian(total, core):
    assert_near(torch.autograd.functional.hessian(total, THETA), core[2].diag())
    with forward_ad.dual_level():
        theta = forward_ad.make_dual(leaf(), torch.ones_like(THETA))
        [gradient] = torch.autograd.grad(total(theta), theta)
        assert_near(tuple(forward_ad.unpack_dual(gradient)), (core[1], core[2]))


def test_backward_twice_after_changing_the_result(loss, core):
    theta = leaf()
    losses = loss(theta, Y, XI, WEIGHT, "none").mul_(2)
    losses.sum().backward(retain_graph=True)
    losses.sum().backward()
    assert_near(theta.grad, 4 * core[1])


def test_func_grad_and_jvp(total, core):
    assert_near(func.grad(total)(THETA), core[1])
    assert_near(func.jvp(total, (THETA,), (WEIGHT,))[1], core[1] @ WEIGHT)


@pytest.mark.parametrize("outer", [func.jacfwd, func.jacrev])
@pytest.mark.parametrize("inner", [func.jacfwd, func.jacrev])
def test_func_hessian_in_every_order(total, core, outer, inner):
    assert_near(outer(inner(total))(THETA), core[2].diag())
    assert_near(outer(inner(total))(leaf()), core[2].diag())


def test_vmap(loss, total, core):
    def one(theta, y, weight):
        return loss(theta, y, XI, weight)

    assert_near(func.vmap(func.grad(one))(THETA, Y, WEIGHT), core[1])
    assert_near(func.grad(lambda x: func.vmap(one)(x, Y, WEIGHT).sum())(THETA), core[1])
    assert_near(func.vmap(one, (None, 1, None))(THETA, Y.expand(2, 6).T, WEIGHT)[1], core[0].mean())
    assert_near(func.vmap(func.hessian(total))(THETA.expand(2, 6))[1], core[2].diag())
    theta = leaf()
    func.vmap(one)(theta, Y, WEIGHT).sum().backward()
    assert_near(theta.grad, core[1])


def test_a_third_derivative_is_an_error(total):
    with pytest.raises(NotImplementedError, match="first and second derivatives"):
        func.jacrev(func.hessian(total))(THETA)


# The default backend runs a C++ compiler. The gate has the tests below, which use `aot_eager`.
@pytest.mark.slow
# Pickling the graph looks through every loaded module, and mpmath 1.4 has two deprecated ones.
@pytest.mark.filterwarnings("ignore:the rational private module", "ignore:the math2 module")
def test_compile_with_the_default_backend(monkeypatch, tmp_path):
    monkeypatch.setenv("TORCHINDUCTOR_CACHE_DIR", str(tmp_path))
    weights, labels = WEIGHT.view(3, 2), Y.view(2, 3).T

    def step(theta):
        return gt.fenchel_young_loss(theta.view(2, 3).T, labels, XI, weights + 1)

    results = []
    # Probing the instruction sets and precompiling headers would take 20 s.
    options = {"cpp.vec_isa_ok": False, "cpp_cache_precompile_headers": False}
    options = {name: options[name] for name in options.keys() & torch._inductor.list_options()}
    for function in (step, torch.compile(step, fullgraph=True, options=options)):
        value = function(theta := leaf())
        results.append((value, *torch.autograd.grad(value, theta)))
    assert_near(*results)


def test_compile_follows_new_shapes_and_sizes():
    def step(theta, y, xi):
        return gt.log_loss(theta, y, xi, y + 1) + module(gt.cdf(theta, xi), y)

    module = gt.CanonicalLoss(0.5)
    compiled = torch.compile(step, fullgraph=True, backend="aot_eager")
    for size, xi in [(6, 0.25), (4, 0.3), (3, 0.4)]:
        results = []
        for function in (step, compiled):
            value = function(theta := leaf(THETA[:size]), Y[:size], xi)
            results.append((value, *torch.autograd.grad(value, theta)))
        assert_near(*results)


SWEEP = np.linspace(-0.2, 0.35, 12).tolist()
SWEPT = {
    "loss": lambda theta, xi: gt.fenchel_young_loss(theta, Y, xi),
    "cdf": lambda theta, xi: gt.cdf(theta.float(), xi),
    "list": lambda theta, xi: gt.log_loss(theta.view(3, 2), Y.view(3, 2), [xi, 0.1]),
    "module": lambda theta, xi: gt.CanonicalLoss(xi)(theta, Y),
    "gev": lambda theta, xi: gt.gev.logsf(theta, xi),
    "special": lambda theta, xi: gt.special.gamma_upper(xi, theta.exp()),
    "GEV": lambda theta, xi: gt.GEV(theta, 1 + xi, xi).cdf(Y),
}


@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=[pytest.mark.slow] * (k not in ("loss", "cdf"))) for k in SWEPT]
)
def test_a_sweep_over_shapes_stays_under_the_limit_on_compilations(kind):
    compiled = torch.compile(SWEPT[kind], fullgraph=True, backend="aot_eager")
    for xi in SWEEP:
        results = []
        for function in (SWEPT[kind], compiled):
            value = function(theta := leaf(THETA / 4), xi)
            results.append((value, *torch.autograd.grad(value.sum(), theta)))
        torch.testing.assert_close(*results, rtol=1e-14, atol=0)
    if kind in ("loss", "cdf"):
        with pytest.raises(ValueError, match="xi is 300"):
            compiled(theta, 300.0)


def test_a_sweep_over_compiled_modules():
    for xi in SWEEP:
        module = gt.LogLoss(xi)
        compiled = torch.compile(module, fullgraph=True, backend="aot_eager")
        assert_near(compiled(THETA / 4, Y), module(THETA / 4, Y))


def test_compile_around_func_grad():
    gradient = func.grad(lambda theta: gt.fenchel_young_loss(theta, Y, XI))
    compiled = torch.compile(gradient, fullgraph=True, backend="aot_eager")
    assert_near(compiled(THETA), gradient(THETA))


def test_compile_does_not_trace_into_the_kernels():
    @torch.compiler.disable(recursive=False)
    def uncompiled(theta):
        return _autograd.operator("log", "", XI, theta, None, Y, None)[0]

    compiled = torch.compile(lambda theta: uncompiled(theta), backend="aot_eager")
    assert_near(compiled(THETA), gt.log_loss(THETA, Y, XI, reduction="none"))


@pytest.mark.parametrize("reduction", ["mean", "sum"])
def test_the_one_node_path_agrees_with_the_operator(loss, reduction):
    theta = leaf()
    direct = loss(theta, Y, XI, WEIGHT, reduction)
    assert "ReducedLoss" in direct.grad_fn.name()
    whole = getattr(loss(theta, Y, XI, WEIGHT, "none"), reduction)()
    results = []
    for value in (direct, whole):
        [plain] = torch.autograd.grad(3 * value, theta, retain_graph=True)
        [gradient] = torch.autograd.grad(value**2, theta, create_graph=True)
        results.append((value, plain, *torch.autograd.grad(gradient.sum(), theta)))
    assert_near(*results)


TRACERS = {"functionalize": func.functionalize, "fx": torch.fx.symbolic_trace}
if hasattr(torch.jit, "trace"):
    TRACERS["jit.trace"] = partial(torch.jit.trace, example_inputs=THETA)


@pytest.mark.parametrize("transform", TRACERS.values(), ids=TRACERS)
def test_other_tracers(transform):
    def function(theta):
        total = gt.log_loss(theta, Y, XI, WEIGHT) + gt.cdf(theta, XI).sum()
        return total + gt.gev.sf(theta, Y).sum()

    traced, results = transform(function), []
    for each in (function, traced):
        value = each(theta := leaf(THETA / 2))
        results.append((value, *torch.autograd.grad(value, theta)))
    assert_near(*results)


def test_jit_script_and_dtensor_say_what_to_use():
    if hasattr(torch.jit, "script"):
        with pytest.raises(TypeError, match=r"use torch\.export"):
            torch.jit.script(gt.LogLoss(XI))
    from torch.distributed.tensor import DeviceMesh, DTensor
    from torch.testing._internal.distributed.fake_pg import FakeStore

    torch.distributed.init_process_group("fake", store=FakeStore(), rank=0, world_size=1)
    try:
        with pytest.raises(TypeError, match="to_local"):
            gt.log_loss(DTensor.from_local(THETA, DeviceMesh("cpu", [0])), Y, XI)
    finally:
        torch.distributed.destroy_process_group()


def test_a_module_pickled_by_the_first_release_runs():
    stored = Path(__file__).parents[1] / "stored" / "LogLoss-torch-0.1.0.pickle"
    assert pickle.loads(stored.read_bytes())(THETA, Y) == gt.log_loss(THETA, Y, XI, WEIGHT, "sum")


def test_an_exported_module_keeps_its_gradient():
    module, stored = gt.FenchelYoungLoss(XI), io.BytesIO()
    torch.export.save(torch.export.export(module, (THETA, Y)), stored)
    theta = leaf()
    torch.export.load(stored).module()(theta, Y).backward()
    assert_near(theta.grad, func.grad(module)(THETA, Y))


@pytest.mark.skipif(torch.__version__ < "2.13", reason="PyTorch 2.13 wrote the file")
def test_a_program_exported_by_the_first_release_runs():
    """It stacks the three losses by element, under WEIGHT, and then the CDF, all at XI."""
    program = torch.export.load(Path(__file__).parents[1] / "stored" / "program-0.1.0.pt2").module()
    losses = [
        getattr(gevcore, name)(XI) for name in ("FenchelYoungLoss", "CanonicalLoss", "LogLoss")
    ]
    rows = [loss.loss_gradient(THETA, Y, WEIGHT) for loss in losses]
    rows.append((gevcore.gev.cdf(THETA.numpy(), XI), gevcore.gev.pdf(THETA.numpy(), XI)))
    theta = leaf()
    for value, expected in zip(program(theta, Y), torch.tensor(np.array(rows)), strict=True):
        [gradient] = torch.autograd.grad(value.sum(), theta, retain_graph=True)
        assert_near(torch.stack([value, gradient]), expected)


def test_each_loss_has_its_function_and_module_under_their_public_names(name, loss):
    for member, title in [(loss, name), (getattr(gt, NAMES[name]), NAMES[name])]:
        assert title in gt.__all__
        assert (member.__module__, member.__name__) == ("gevcore.integrations.torch", title)
        assert pickle.loads(pickle.dumps(member)) is member
    assert f"`gevcore.{NAMES[name]}` on tensors, for -2 <= xi" in loss.__doc__


@pytest.mark.filterwarnings("ignore:The .grad attribute")  # which opcheck reads in PyTorch 2.16
def test_opcheck_on_transposed_input():
    theta, y = leaf(THETA.view(2, 3).T), Y.view(3, 2)
    assert not theta.is_contiguous()
    arguments = "canonical", ",0", XI, theta, None, y, None
    assert set(torch.library.opcheck(_autograd.operator, arguments).values()) == {"SUCCESS"}


def test_non_contiguous_tensors(loss, core):
    theta = leaf(THETA.repeat_interleave(2).view(2, 6))
    y, weight = (tensor.view(2, 3).T for tensor in (Y, WEIGHT))
    losses = loss(theta[:, ::2].T, y, XI, weight, "none")
    losses.sum().backward()
    assert_near((losses.T.flatten(), theta.grad.flatten()[::2]), (core[0], core[1]))


@pytest.mark.parametrize("half", [torch.float16, torch.bfloat16])
def test_half_inputs_are_computed_in_float32(loss, half):
    theta, y = leaf(THETA.to(half)), Y.to(half)
    wide = leaf(theta.float())
    value, expected = loss(theta, y, XI, WEIGHT.to(half)), loss(wide, y.float(), XI, WEIGHT)
    (value + expected).backward()
    torch.testing.assert_close((value, theta.grad), (expected, wide.grad.to(half)), rtol=0, atol=0)


def test_autocast_leaves_small_probabilities_exact():
    layer = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.ones_(layer.weight)
    with torch.autocast("cpu", torch.bfloat16):
        theta = layer(torch.tensor([[-2.0]]))
        probability, value = gt.cdf(theta, XI), gt.fenchel_young_loss(theta, torch.ones(1, 1), XI)
    value.backward()
    assert (theta.dtype, value.dtype) == (torch.bfloat16, torch.float32)
    assert probability.item() == pytest.approx(math.exp(-16), rel=1e-6, abs=0)
    assert layer.weight.grad.item() == pytest.approx(2, rel=1e-6, abs=0)


@pytest.mark.parametrize(("xi", "scores"), [(0.5, [-2, -9, -math.inf]), (-0.5, [2, 9, math.inf])])
def test_cdf_has_zero_derivatives_outside_the_support(xi, scores):
    theta = torch.tensor(scores)
    gradient = func.grad(partial(gt.cdf, xi=xi))
    assert gt.cdf(theta, xi).tolist() == [xi < 0] * 3
    assert func.vmap(gradient)(theta).tolist() == [0] * 3
    assert func.vmap(func.grad(gradient))(theta).tolist() == [0] * 3


def test_the_kernels_use_the_tensors_own_memory(monkeypatch):
    addresses, kernel = [], _batch.evaluate

    def spy(*arguments):
        addresses.extend(array.ctypes.data for array in (*arguments[3:6], arguments[6][0]))
        return kernel(*arguments)

    monkeypatch.setattr(_batch, "evaluate", spy)
    losses = gt.log_loss(theta := leaf(), Y, XI, WEIGHT, "none")
    assert addresses == [tensor.data_ptr() for tensor in (theta, Y, WEIGHT, losses)]


def test_threads_do_not_change_the_result(monkeypatch):
    theta = torch.linspace(-5, 5, 300_000)
    results = []
    for threads in (1, 2):
        monkeypatch.setattr(torch, "get_num_threads", lambda threads=threads: threads)
        results.append(gt.fenchel_young_loss(theta, theta > 1, XI, reduction="none"))
    assert torch.equal(*results)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: gt.special.gamma_q(2.5, x),
        lambda x: gt.special.gamma_upper(x[:1], x.float()),
        lambda x: gt.gev.sf(x, XI),
        lambda x: gt.gev.logpdf(x, XI),
        lambda x: gt.cdf(x, XI),
        lambda x: gt.GEV(x[0], x[1], x[2]).log_prob(x),
    ],
)
def test_functions_use_pytorchs_thread_count(function, monkeypatch):
    results, counts, run_tasks = [], [], _threaded.run_tasks
    monkeypatch.setattr(_threaded, "run_tasks", lambda *a: counts.append(a[2]) or run_tasks(*a))
    for threads in (1, 3):
        monkeypatch.setattr(torch, "get_num_threads", lambda threads=threads: threads)
        x = torch.linspace(0.1, 5, 140_000, dtype=torch.float64).view(2, -1).T.requires_grad_()
        value = function(x)
        results.append((value, *torch.autograd.grad(value.sum(), x)))
    assert set(counts) == {3}
    assert all(map(torch.equal, *results))


@pytest.mark.parametrize("xi", [-0.5, 0, 0.5])
def test_initial_bias_starts_at_the_best_constant(xi):
    y = (torch.arange(100) < 2).double()
    bias = torch.tensor(gt.initial_bias(y.mean(), xi), dtype=torch.float64, requires_grad=True)
    gt.fenchel_young_loss(bias.expand(100), y, xi).backward()
    assert gt.cdf(bias, xi).item() == pytest.approx(0.02, rel=1e-6, abs=0)
    assert abs(bias.grad) < 1e-15


@pytest.mark.parametrize("argument", ["target", "weight"])
def test_no_derivative_is_silently_zero(argument):
    def function(tensor):
        return gt.fenchel_young_loss(THETA, **{"target": Y, argument: tensor}, xi=XI)

    for attempt in (
        lambda: function(leaf(Y)),
        lambda: func.grad(function)(Y),
        lambda: func.jvp(function, (Y,), (Y,)),
        lambda: func.grad(lambda rows: func.vmap(function)(rows).sum())(Y.expand(2, 6)),
    ):
        with pytest.raises(ValueError, match=f"no derivative in {argument}"):
            attempt()
    with torch.no_grad():
        assert function(leaf(Y)) == function(Y)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"xi": torch.tensor(0.25, requires_grad=True)}, TypeError, "cannot be learned"),
        ({"xi": "0.25"}, TypeError, "one real number"),
        ({"xi": THETA[:4]}, ValueError, r"xi has shape \(4,\), which does not broadcast"),
        ({"xi": Y}, ValueError, "xi is 1.0"),
        ({"xi": Y * math.nan}, ValueError, "finite"),
        ({"xi": Y / 2, "target": 2 * Y}, ValueError, r"y\[1\] is 2"),
        ({"pos_weight": -WEIGHT}, ValueError, "pos_weight must be finite and non-negative"),
        ({"pos_weight": WEIGHT[:4]}, ValueError, "pos_weight has shape"),
        ({"pos_weight": leaf(WEIGHT)}, ValueError, "no derivative in weight or pos_weight"),
        ({"pos_weight": WEIGHT, "target": 2 * Y}, ValueError, "labels must lie"),
        ({"input": torch.nested.as_nested_tensor([Y], layout=torch.jagged)}, TypeError, "values"),
        ({"xi": 1}, ValueError, "-2 <= xi < 1"),
        ({"xi": math.nan}, ValueError, "finite"),
        ({"reduction": "average"}, ValueError, "reduction must be"),
        ({"input": THETA.numpy()}, TypeError, "input must be a tensor"),
        ({"input": THETA * 1j}, TypeError, "input is complex"),
        ({"target": Y[:, None]}, ValueError, r"target has shape \(6, 1\)"),
        ({"target": Y.to("meta")}, ValueError, "target is on meta"),
        ({"target": 2 * Y - 1}, ValueError, r"labels must lie in \[0, 1\]"),
        ({"weight": WEIGHT[:, None]}, ValueError, "does not broadcast"),
        ({"weight": WEIGHT[:4]}, ValueError, "does not broadcast"),
        ({"weight": -WEIGHT}, ValueError, "non-negative"),
    ],
)
def test_bad_arguments(change, error, message):
    with pytest.raises(error, match=message):
        gt.fenchel_young_loss(**{"input": THETA, "target": Y, "xi": XI, **change})


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: gt.CanonicalLoss(leaf(Y[0])), TypeError, "do not compare shapes"),
        (lambda: gt.LogLoss([0, 2.5]), ValueError, "xi is 2.5"),
        (lambda: gt.LogLoss(2.5), ValueError, "-2 <= xi <= 2"),
        (lambda: gt.LogLoss(0, reduction=None), ValueError, "reduction must be"),
        (lambda: gt.cdf(THETA, 300), ValueError, "<= 256"),
        (lambda: gt.initial_bias(0, XI), ValueError, "strictly between"),
        (lambda: gt.initial_bias(math.nan, XI), ValueError, "strictly between"),
        (lambda: gt.initial_bias(Y, XI), ValueError, "strictly between"),
        (lambda: gt.initial_bias(0.1, [0, math.inf]), ValueError, "finite"),
        (lambda: gt.initial_bias("0.1", XI), TypeError, "real numbers"),
    ],
)
def test_bad_arguments_elsewhere(call, error, message):
    with pytest.raises(error, match=message):
        call()
