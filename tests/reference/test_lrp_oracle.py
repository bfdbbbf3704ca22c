import json
import re

import torch

from plumecast_models.lrp import Inputs, Lrp
from plumecast_models.network import Shape, Sizes
from plumecast_models.networks.seq2seq import Seq2Seq


def test_lrp_matches_the_published_implementation(reference):
    oracle = json.loads((reference / "oracles/lrp_gru.json").read_text())

    def tensor(values):
        return torch.tensor(values, dtype=torch.float64)

    def our_name(name):
        return (
            re.sub(r"\.(\w+)_l(\d)", r".\2.fused.\1_l0", name)
            .replace("hidden.", "head.hidden.0.")
            .replace("output.", "head.output.")
        )

    network = Seq2Seq(Shape(units=8, layers=2, head=(8,), feedback=True), Sizes(5, 3, 1, 2)).double().eval()
    weights = {our_name(name): tensor(values) for name, values in oracle["weights"].items()}
    assert network.load_state_dict(weights, strict=False).missing_keys == ["embedding.weight"]
    inputs = Inputs(tensor(oracle["history"])[:, None], tensor(oracle["future"])[:, None], tensor([oracle["static"]]))
    torch.testing.assert_close(network(*inputs)[:, 0], tensor(oracle["forecast"]), rtol=0, atol=1e-12)

    fed_back = []  # what the decoder's first layer reads at each step

    def note(module, arguments):
        if (
            getattr(module, "weights", None)
            and module.weights[0].data_ptr() == network.decoder[0].weights[0].data_ptr()
        ):
            fed_back.append(arguments[0])

    parts = Inputs(*(each.clone().requires_grad_() for each in inputs))
    with torch.nn.modules.module.register_module_forward_pre_hook(note):
        shares = Lrp(network, inputs, oracle["epsilon"])(parts).parts[:, 0, 0]

    assert len(oracle["cases"]) == 8
    for case in oracle["cases"]:
        share = shares[case["step"], case["output"]]
        slopes = torch.autograd.grad(share, [*parts, *fed_back], retain_graph=True)
        history, future, static, *steps = (
            slope * each for slope, each in zip(slopes, [*parts, *fed_back], strict=True)
        )
        first = steps[0][0, -1, :2]
        history[-1, 0, :2] -= first
        # What passes through a forecast is measured against its whole value, biases' share included.
        through = [slope[0, -1, :2] * each[0, 0, :2] for slope, each in zip(slopes[4:], fed_back[1:], strict=True)]
        ours = {
            "history": history[:, 0],
            "future": future[:, 0],
            "static": static[0],
            "first_decoder_input": first,
            "intermediate": torch.stack([*through, torch.zeros(2)]),
        }
        torch.testing.assert_close(ours, {name: tensor(case[name]) for name in ours}, rtol=0, atol=1e-12)
        total = sum(tensor(case[name]).sum() for name in ours if name != "intermediate")
        assert abs(share - total) < 1e-12
