package dev.ninegrid.assets;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.testkit.TestPlayer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays Gem Hunt with a player's means: it follows the arrow of its first quest, clicks what it finds there, and defends
 * itself. It changes nothing except through inputs and actions.
 */
final class ScriptedPlayer {
    private static final Map<String, String> WARES =
            Map.of("Copper sword", "sword_copper", "Iron sword", "sword_iron", "Chain mail", "armor_mail");
    private static final List<String> CLICKABLE = List.of("villager", "waystone", "stairs", "lever", "chest", "door");

    final TestPlayer input;

    /** A careless player never heals, whirls or dodges. */
    private final boolean careful;

    private int lowestHealth = Integer.MAX_VALUE;

    ScriptedPlayer(TestPlayer input, boolean careful) {
        this.input = input;
        this.careful = careful;
    }

    Chapter chapter() {
        return Story.chapterOf(input.player());
    }

    int lowestHealth() {
        return lowestHealth;
    }

    /** Makes one decision, which takes a few frames. */
    void step() {
        String quest = input.quests().get(0);
        Point goal = input.questGoal(quest.substring(0, quest.indexOf(':'))).orElse(null);
        Player me = input.player();
        lowestHealth = Math.min(lowestHealth, me.get(Health.HEALTH));
        if (me.get(Death.DEAD) || goal == null || (careful && (dodge(me) || heal(me)))) {
            return;
        }
        Optional<Unit> threat = me.zone().near(me.position(), 10).stream()
                .filter(unit -> Creatures.preyOf(unit).isPresent() && me.zone().canSee(me, unit))
                .findFirst();
        if (threat.isPresent()) {
            fight(me, threat.get());
        } else if (careful && me.get(Health.HEALTH) < 70) {
            input.stop();
        } else {
            me.zone().near(goal, 1).stream()
                    .filter(unit -> Creatures.isCreature(unit) || CLICKABLE.contains(unit.kind()))
                    .findFirst()
                    .ifPresentOrElse(unit -> click(me, unit, quest), () -> input.click(goal));
        }
    }

    private boolean dodge(Player me) {
        List<Unit> rings = me.zone().near(me.position(), 8).stream()
                .filter(unit -> unit.hasTimer("slam") || unit.hasTimer("rock"))
                .toList();
        Predicate<Point> safe = point -> rings.stream()
                .allMatch(ring -> ring.position().distanceTo(point)
                        > 0.4 + (Bosses.isBoss(ring) ? Bosses.SLAM_RADIUS : Bosses.ROCK_RADIUS));
        if (rings.isEmpty()) {
            return false;
        }
        Stream.of(0, 2, 4)
                .flatMap(far -> IntStream.range(0, 8)
                        .mapToObj(way -> me.position()
                                .plus(far * Math.cos(way * Math.PI / 4), far * Math.sin(way * Math.PI / 4))))
                .filter(point -> safe.test(point) && me.zone().canSee(me.position(), point))
                .findFirst()
                .ifPresent(input::click);
        return true;
    }

    private boolean heal(Player me) {
        return me.get(Health.HEALTH) < 50 && (attempt(() -> input.act("eat")) || attempt(() -> input.act("drink")));
    }

    private void fight(Player me, Unit creature) {
        if (me.distanceTo(creature) > 2.2 || !me.zone().canSee(me, creature)) {
            input.click(creature.position());
            return;
        }
        input.stop();
        if (!careful || !attempt(() -> input.act("whirl"))) {
            attempt(() -> input.act("strike", creature));
        }
    }

    private void click(Player me, Unit unit, String quest) {
        if (Creatures.isCreature(unit)) {
            fight(me, unit);
        } else if (me.distanceTo(unit) < 1.8
                && attempt(() -> input.act(unit.kind().equals("villager") ? "talk" : "use", unit))) {
            input.stop();
            answer(quest);
        } else {
            input.click(unit.position());
        }
    }

    private void answer(String quest) {
        Dialog dialog = input.dialog().orElse(null);
        if (dialog == null) {
            return;
        }
        if (dialog.handler().equals("waystone")) {
            input.choose("dungeon");
            answer(quest);
            return;
        }
        input.choose(dialog.options().get(0).id());
        if (quest.contains("Sell your gems")) {
            input.player().items().forEach((item, count) -> {
                if (List.of("emerald", "sapphire", "ruby").contains(item)) {
                    input.sell(item, count);
                }
            });
        } else if (quest.contains("Buy from the Smith")) {
            input.buy(WARES.getOrDefault(quest.substring(quest.lastIndexOf(": ") + 2), ""), 1);
        }
    }

    /** False if the request is refused, as it is during a cooldown. */
    private static boolean attempt(Runnable request) {
        try {
            request.run();
            return true;
        } catch (Refusal refused) {
            return false;
        }
    }
}
