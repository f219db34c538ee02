"""The algebra behind each estimate: what is maximised, its logarithm, its slope, the root."""

from workbench.engine.message import Message
from workbench.engine.term import DerivationStep as Step

_LIKELIHOOD = Message("The likelihood")
_TIMES_PRIOR = Message("The likelihood times the prior")
_LOGARITHM = Message("Its logarithm")
_DERIVATIVE = Message("The derivative")
_ROOT = Message("The root of the derivative")
_POSTERIOR = Message("The posterior")

COIN_MLE = (
    Step(_LIKELIHOOD, "L(θ) = C(n, k) θ^[k] (1 − θ)^[n − k]"),
    Step(_LOGARITHM, "ln L(θ) = ln C(n, k) + k ln θ + (n − k) ln(1 − θ)"),
    Step(_DERIVATIVE, "frac[k][θ] − frac[n − k][1 − θ] = frac[k − n θ][θ (1 − θ)]"),
    Step(_ROOT, "k − n θ = 0  ⇒  θ = frac[k][n]"),
)
COIN_MLE_AT_END = (
    *COIN_MLE[:3],
    Step(Message("It keeps one sign, so the top is at an end"), "θ = frac[k][n]"),
)
COIN_MAP = (
    Step(_TIMES_PRIOR, "L(θ) p(θ) = c θ^[k + α − 1] (1 − θ)^[n − k + β − 1]"),
    Step(_LOGARITHM, "ln c + (k + α − 1) ln θ + (n − k + β − 1) ln(1 − θ)"),
    Step(_DERIVATIVE, "frac[k + α − 1][θ] − frac[n − k + β − 1][1 − θ]"),
    Step(_ROOT, "k + α − 1 = (n + α + β − 2) θ  ⇒  θ = frac[k + α − 1][n + α + β − 2]"),
)
COIN_MAP_AT_ZERO = (*COIN_MAP[:3], Step(Message("It is negative throughout"), "θ = 0"))
COIN_MAP_AT_ONE = (*COIN_MAP[:3], Step(Message("It is positive throughout"), "θ = 1"))
COIN_MEAN = (
    Step(_TIMES_PRIOR, "L(θ) p(θ) = c θ^[α′ − 1] (1 − θ)^[β′ − 1],  α′ = k + α,  β′ = n − k + β"),
    Step(_POSTERIOR, "p(θ | D) = frac[θ^[α′ − 1] (1 − θ)^[β′ − 1]][B(α′, β′)]"),
    Step(
        Message("Its mean"),
        "∫ θ p(θ | D) dθ = frac[B(α′ + 1, β′)][B(α′, β′)] = frac[α′][α′ + β′]",
    ),
)

NORMAL_MLE = (
    Step(_LIKELIHOOD, "L(μ) = ∏ frac[1][sqrt[2π] σ] exp(−frac[(x_[i] − μ)^[2]][2σ^[2]])"),
    Step(_LOGARITHM, "ln L(μ) = c − frac[Σ (x_[i] − μ)^[2]][2σ^[2]]"),
    Step(_DERIVATIVE, "frac[Σ (x_[i] − μ)][σ^[2]] = frac[Σ x_[i] − n μ][σ^[2]]"),
    Step(_ROOT, "Σ x_[i] − n μ = 0  ⇒  μ = frac[Σ x_[i]][n]"),
)
_NORMAL_EXPONENT = "frac[Σ (x_[i] − μ)^[2]][2σ^[2]] − frac[(μ − μ_[0])^[2]][2τ^[2]]"
NORMAL_MAP = (
    Step(_TIMES_PRIOR, f"L(μ) p(μ) = c exp(−{_NORMAL_EXPONENT})"),
    Step(_LOGARITHM, f"ln c − {_NORMAL_EXPONENT}"),
    Step(_DERIVATIVE, "frac[Σ x_[i] − n μ][σ^[2]] − frac[μ − μ_[0]][τ^[2]]"),
    Step(_ROOT, "μ = frac[Σ x_[i] / σ^[2] + μ_[0] / τ^[2]][n / σ^[2] + 1 / τ^[2]]"),
)
NORMAL_MEAN = (
    *NORMAL_MAP,
    Step(
        Message("A normal posterior has its mean at its top"),
        "E(μ | D) = w μ_[MLE] + (1 − w) μ_[0],  w = frac[n / σ^[2]][n / σ^[2] + 1 / τ^[2]]",
    ),
)
NORMAL_VARIANCE = (
    Step(_LIKELIHOOD, "L(μ, σ^[2]) = (2πσ^[2])^[−n/2] exp(−frac[Σ (x_[i] − μ)^[2]][2σ^[2]])"),
    Step(_LOGARITHM, "−frac[n][2] ln(2πσ^[2]) − frac[Σ (x_[i] − μ)^[2]][2σ^[2]]"),
    Step(
        Message("The derivative by σ², at the best μ"),
        "−frac[n][2σ^[2]] + frac[S][2σ^[4]],  S = Σ (x_[i] − μ_[MLE])^[2]",
    ),
    Step(_ROOT, "σ^[2] = frac[S][n]"),
)
