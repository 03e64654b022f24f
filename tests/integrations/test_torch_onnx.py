"""Models exported to ONNX, and run by ONNX Runtime in a process that has no gevcore."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("onnxscript")
pytest.importorskip("onnxruntime")

from bench.accuracy import derivatives  # noqa: E402
from gevcore.integrations import torch as gt  # noqa: E402

# The exporters call deprecated parts of PyTorch.
pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")

RUN = """
import sys
sys.modules["gevcore"] = sys.modules["torch"] = None
import numpy, onnxruntime
results = onnxruntime.InferenceSession("model.onnx").run(None, dict(numpy.load("inputs.npz")))
numpy.savez("results.npz", *results)
"""


class Model(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


@pytest.fixture
def in_onnx_runtime(run_python, tmp_path):
    def run(model, *arrays, **options):
        if options.get("dynamo", True):
            pytest.importorskip("torch", minversion="2.8")
        names = [f"input{k}" for k in range(len(arrays))]
        tensors, path = tuple(map(torch.tensor, arrays)), tmp_path / "model.onnx"
        torch.onnx.export(model, tensors, path, input_names=names, **{"dynamo": True, **options})
        np.savez(tmp_path / "inputs.npz", **dict(zip(names, arrays, strict=True)))
        run_python("-c", RUN)
        with np.load(tmp_path / "results.npz") as results:
            return list(results.values())

    return run


@pytest.mark.slow
def test_cdf_and_icdf_meet_the_contract(in_onnx_runtime, dtype):
    def both(theta, xi, p, shape):
        return gt.cdf(theta, xi), gt.GEV(0, 1, shape).icdf(p)

    inputs = {name: derivatives.tested_inputs(name, dtype) for name in ("cdf", "ppf")}
    results = in_onnx_runtime(Model(both).eval(), *inputs["cdf"], *inputs["ppf"])
    for (name, columns), found in zip(inputs.items(), results, strict=True):
        assert found.dtype == dtype
        for args, result in zip(np.transpose(columns).tolist(), found.tolist(), strict=True):
            point = derivatives.point(name, "", tuple(args), dtype)
            assert point.error(result, enough=2) <= point.limit.units, (point, result)


# The tracer warns of the distribution's checks, unless torch.compile has turned them off already.
@pytest.mark.filterwarnings("ignore::torch.jit.TracerWarning")
@pytest.mark.parametrize("route", [pytest.param("program", marks=pytest.mark.slow), "TorchScript"])
def test_a_network_with_numbers_as_shapes(in_onnx_runtime, route):
    """The exporter would round 0.999995 to float32, and its optimiser to 1."""
    torch.manual_seed(0)
    layer, x = torch.nn.Linear(3, 2).double(), np.random.default_rng(0).uniform(-0.5, 0.5, (50, 3))

    def network(x):
        score, log_scale = model.layer(x).unbind(1)
        level = gt.GEV(score, log_scale.exp(), 0.999995).icdf(torch.full_like(score, 0.875))
        return gt.cdf(score / 2, 0.999995), gt.cdf(score[0], 0), level

    model = Model(network).eval()
    model.layer = layer
    expected = model(torch.tensor(x))
    if route == "program":
        found = in_onnx_runtime(torch.export.export(model, (torch.tensor(x),)), x)
    else:
        found = in_onnx_runtime(model, x, dynamo=False)
    for result, tensor in zip(found, expected, strict=True):
        np.testing.assert_allclose(result, tensor.detach(), rtol=1e-14, atol=0, strict=True)


def test_a_function_with_no_onnx_form_is_named(in_onnx_runtime):
    model = Model(lambda x: gt.special.gamma_q(2.0, x)).eval()
    with pytest.raises(NotImplementedError, match="gamma_q cannot be exported to ONNX"):
        in_onnx_runtime(model, np.ones(2), dynamo=False)
