package dev.ninegrid.bench.simulation;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameData;
import dev.ninegrid.simulation.step.Outcome;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Keeps players of Gem Hunt busy all at once, spread over its public maps. Each acts about once a second: they answer a
 * dialog, strike a creature that is within reach, or else, if they stand still, set off for a random unit.
 */
final class BusyPlayers {
    private static final List<String> MAPS = List.of("town", "forest", "cave");

    private final SplittableRandom random = new SplittableRandom(1);
    private final StepRunner runner;
    private final List<String> names;

    BusyPlayers(StepRunner runner, int count) {
        this.runner = runner;
        names = IntStream.range(0, count).mapToObj(index -> "Player" + index).toList();
        for (int index = 0; index < count; index++) {
            run(new Step.Join(names.get(index)));
            answer(playerOf(names.get(index)));
            run(new Step.Travel(names.get(index), MAPS.get(index % MAPS.size())));
        }
    }

    void play(long frames) {
        long end = runner.world().frame() + frames;
        for (int turn = 0; runner.world().frame() < end; turn++) {
            long before = runner.world().frame();
            act(playerOf(names.get(turn % names.size())));
            if (runner.world().frame() == before) {
                run(new Step.Wait(1));
            }
        }
    }

    private void act(SimulatedPlayer player) {
        Player unit = player.unit();
        GameData.ActionKind strike =
                Objects.requireNonNull(runner.world().data().actions().get("strike"));
        Optional<Unit> prey = unit.zone().near(unit.position(), strike.range()).stream()
                .filter(other -> !(other instanceof Player) && strike.kinds().contains(other.kind()))
                .findFirst();
        if (player.dialog().isPresent()) {
            answer(player);
        } else if (prey.isPresent()) {
            var target = new Target.Nearest(prey.get().kind(), prey.get().position());
            run(new Step.Act(player.name(), "strike", target));
        } else if (!unit.isMoving()) {
            List<Unit> units = unit.zone().units();
            run(new Step.Click(
                    player.name(), units.get(random.nextInt(units.size())).position()));
        }
    }

    private void answer(SimulatedPlayer player) {
        player.dialog()
                .filter(dialog -> !dialog.options().isEmpty())
                .ifPresentOrElse(
                        dialog -> run(new Step.Choose(
                                player.name(), dialog.options().get(0).id(), "")),
                        () -> run(new Step.Dismiss(player.name())));
    }

    /** The share of the players who are walking now. */
    double shareWalking() {
        return (double) names.stream()
                        .filter(name -> playerOf(name).unit().isMoving())
                        .count()
                / names.size();
    }

    private SimulatedPlayer playerOf(String name) {
        return runner.world().player(name).orElseThrow();
    }

    private void run(Step step) {
        if (runner.run(step) == Outcome.FAILED) {
            throw new IllegalStateException(runner.failure().orElseThrow().toString());
        }
    }
}
