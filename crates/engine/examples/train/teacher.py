"""A network too slow to play with, which judges positions for the one that does.

It learns from the searched positions in a folder's questions, and then answers them all. It
generalises far better than the small network, so its answers are steadier than one search, and
cover positions that no search was spent on. It uses a GPU if PyTorch finds one.

Arguments: the folder, the round, and the number of training steps.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
SIZES = (15, 20)
WIDTH = 96
BLOCKS = 8
BATCH = 1024
ANSWER_BATCH = 4096
RATE = 2e-3
POLICY_WEIGHT = 0.3
# The share of an answer that comes from the position's own search, where it had one.
SEARCH_SHARE = 0.3

# These follow src/training/teacher.rs.
ROLES = 8
SENSIBLE = range(100, 200)
CODES = 202
DRAWS = 16
ANSWER = np.dtype([("chance", "<f4"), ("draws", "<u2", DRAWS)])


@dataclass
class Positions:
    """Positions on one size of board."""

    role: Tensor
    chance: Tensor
    best: Tensor
    codes: Tensor

    @staticmethod
    def read(path: Path, size: int) -> "Positions":
        fields = [("role", "u1"), ("chance", "<f4"), ("best", "<i2"), ("codes", "u1", (size, size))]
        records = np.fromfile(path, np.dtype(fields))
        return Positions(*(torch.from_numpy(records[it[0]].copy()).to(DEVICE) for it in fields))

    def __len__(self) -> int:
        return len(self.role)

    def __getitem__(self, which: Tensor | slice) -> "Positions":
        return Positions(self.role[which], self.chance[which], self.best[which], self.codes[which])


def convolution() -> nn.Module:
    return nn.Sequential(nn.Conv2d(WIDTH, WIDTH, 3, padding=1, bias=False), nn.BatchNorm2d(WIDTH))


class Teacher(nn.Module):
    """A residual network, with a value and a policy, for boards of any size."""

    def __init__(self) -> None:
        super().__init__()
        self.codes = nn.Linear(CODES + 6, WIDTH, bias=False)
        self.roles = nn.Embedding(ROLES, WIDTH)
        self.blocks = nn.ModuleList(
            nn.Sequential(convolution(), nn.ReLU(inplace=True), convolution())
            for _ in range(BLOCKS)
        )
        # Halfway up, every point hears of the whole board: a threat far away changes everything.
        self.overview = nn.Linear(2 * WIDTH, WIDTH)
        self.value = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.policy = nn.Linear(WIDTH, 1)

    def forward(self, role: Tensor, codes: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds of winning, and a rating for each point."""
        one_hot = codes[..., None] == torch.arange(self.codes.in_features, device=DEVICE)
        points = self.codes(one_hot.to(torch.bfloat16))
        roles = 0.1 * self.roles(role.long())[:, None, None].to(points.dtype)
        board = (4 * points + roles).permute(0, 3, 1, 2)
        for number, block in enumerate(self.blocks):
            if number == BLOCKS // 2:
                board = board + self.overview(pooled(board))[..., None, None]
            board = torch.relu(board + block(board))
        ratings = self.policy(board.permute(0, 2, 3, 1))[..., 0].float()
        is_sensible = (codes >= SENSIBLE.start) & (codes < SENSIBLE.stop)
        return self.value(pooled(board))[:, 0].float(), ratings.masked_fill(~is_sensible, -30)


def pooled(board: Tensor) -> Tensor:
    return torch.cat([board.mean((2, 3)), 0.25 * board.amax((2, 3))], 1)


def judge(teacher: Teacher, positions: Positions, symmetry: int) -> tuple[Tensor, Tensor]:
    """The teacher's opinion of the positions, which it is shown turned or mirrored."""
    flips = [axis for axis in (1, 2) if symmetry & axis]
    codes = positions.codes.flip(flips)
    with torch.autocast(DEVICE.type, torch.bfloat16):
        log_odds, ratings = teacher(positions.role, codes.mT.contiguous() if symmetry & 4 else codes)
    return log_odds, (ratings.mT if symmetry & 4 else ratings).flip(flips).flatten(1)


def losses(teacher: Teacher, batch: Positions, symmetry: int) -> Tensor:
    """The cross-entropies of the value and of the policy."""
    log_odds, ratings = judge(teacher, batch, symmetry)
    value = functional.binary_cross_entropy_with_logits(log_odds, batch.chance)
    policy = functional.cross_entropy(ratings, batch.best.long(), ignore_index=-1, reduction="sum")
    return torch.stack([value, policy / len(batch)])


def learn(teacher: Teacher, boards: list[Positions], steps: int, dice: np.random.Generator) -> None:
    searched = [positions[~positions.chance.isnan()] for positions in boards]
    counts = np.array([len(positions) for positions in searched])
    optimiser = torch.optim.AdamW(teacher.parameters(), RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, total_steps=steps, pct_start=0.05, anneal_strategy="linear"
    )
    recent = torch.zeros(2, device=DEVICE)
    for _ in range(steps):
        positions = searched[dice.choice(len(searched), p=counts / counts.sum())]
        batch = positions[torch.randint(len(positions), (BATCH,), device=DEVICE)]
        both = losses(teacher, batch, int(dice.integers(8)))
        optimiser.zero_grad()
        (both[0] + POLICY_WEIGHT * both[1]).backward()
        optimiser.step()
        schedule.step()
        recent.lerp_(both.detach(), 0.01)
    print(f"the teacher studied {counts.sum()} positions, to losses of {recent.tolist()}")


@torch.no_grad()
def answer(teacher: Teacher, positions: Positions, path: Path) -> None:
    with path.open("wb") as file:
        for number, start in enumerate(range(0, len(positions), ANSWER_BATCH)):
            batch = positions[start : start + ANSWER_BATCH]
            log_odds, ratings = judge(teacher, batch, number % 8)
            chance = log_odds.sigmoid()
            searched = torch.where(batch.chance.isnan(), chance, batch.chance)
            draws = ratings.softmax(1).multinomial(DRAWS, replacement=True)
            is_searched = torch.rand(draws.shape, device=DEVICE) < SEARCH_SHARE
            best = batch.best.long()[:, None]
            records = np.empty(len(batch), ANSWER)
            records["chance"] = chance.lerp(searched, SEARCH_SHARE).cpu().numpy()
            records["draws"] = torch.where(is_searched & (best >= 0), best, draws).cpu().numpy()
            records.tofile(file)


def main(folder: Path, round_number: int, steps: int) -> None:
    torch.manual_seed(round_number)
    torch.backends.cudnn.benchmark = True
    teacher = Teacher().to(DEVICE, memory_format=torch.channels_last)
    earlier = folder / f"{round_number - 1}.teacher"
    if earlier.exists():
        teacher.load_state_dict(torch.load(earlier, DEVICE))
    boards = [Positions.read(folder / f"questions-{size}", size) for size in SIZES]
    learn(teacher.train(), boards, steps, np.random.default_rng(round_number))
    torch.save(teacher.state_dict(), folder / f"{round_number}.teacher")
    for size, positions in zip(SIZES, boards, strict=True):
        answer(teacher.eval(), positions, folder / f"answers-{size}")
    print(f"the teacher judged {sum(map(len, boards))} positions")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
