"""The mean of the weights along a run, which fits the training texts less closely than its end."""

from torch import nn

#: How far the run has come when weights are taken, besides its start and its end.
MARKS = (0.35, 0.5, 0.65, 0.8)


class WeightAverage:
    def __init__(self, model: nn.Module) -> None:
        self.trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
        self.sums = [parameter.detach().clone() for parameter in self.trained]
        self.passed = 0

    def reach(self, progress: float) -> None:
        while self.passed < len(MARKS) and progress >= MARKS[self.passed]:
            for total, parameter in zip(self.sums, self.trained, strict=True):
                total.add_(parameter.detach())
            self.passed += 1

    def finish(self) -> None:
        """Puts the mean in the model."""
        for total, parameter in zip(self.sums, self.trained, strict=True):
            parameter.data.add_(total).div_(self.passed + 2)
