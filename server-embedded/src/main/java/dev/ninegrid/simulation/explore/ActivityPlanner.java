package dev.ninegrid.simulation.explore;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameData.ActionKind;
import dev.ninegrid.game.GameData.ActionTarget;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lists the steps of each {@link Activity} that one player could take now. */
final class ActivityPlanner {
    /** Starts the key of each step that follows a quest's arrow. */
    static final String QUEST_KEY = "quest";

    private static final List<Integer> SECONDS_TO_WAIT = List.of(1, 1, 1, 2, 3, 3, 5, 5, 12, 12, 31, 61);

    /** A survey gives up on a target after this many tries, such as those that a death on the way has ended. */
    private static final int SURVEY_TRIES = 3;

    private final SimulatedPlayer player;
    private final Player unit;
    private final String name;
    private final GameVersion game;
    private final Map<String, ActionKind> actions;
    private final Targets targets;
    private final Roster roster;
    private final TextGenerator texts;
    private final StepStatistics statistics;
    private final AnswerBacklog backlog;
    private final SeededRandom random;
    private final List<Candidate> found = new ArrayList<>();

    ActivityPlanner(
            SimulatedPlayer player,
            GameVersion game,
            Roster roster,
            TextGenerator texts,
            StepStatistics statistics,
            AnswerBacklog backlog,
            SeededRandom random) {
        this.player = player;
        this.game = game;
        this.roster = roster;
        this.texts = texts;
        this.statistics = statistics;
        this.backlog = backlog;
        this.random = random;
        unit = player.unit();
        name = unit.name();
        actions = new TreeMap<>(game.data().actions());
        targets = new Targets(player, random);
    }

    List<Candidate> candidates(Activity activity) {
        found.clear();
        switch (activity) {
            case FOLLOW_QUEST -> player.quests().forEach(this::addQuestStep);
            case SURVEY -> addSurvey();
            case REVISIT_DIALOG -> found.addAll(backlog.dueFor(name, PlayerSnapshot.of(player, game)));
            case ACT_ON_UNIT -> addActions(ActionTarget.UNIT, this::addOnUnits);
            case ACT_ON_PLAYER -> addActions(ActionTarget.UNIT, this::addOnPlayers);
            case ACT_ON_POINT -> addActions(ActionTarget.POINT, this::addOnPoints);
            case ACT_ON_SELF -> addActions(ActionTarget.NONE, this::addUntargeted);
            case USE_ITEM -> unit.items().keySet().forEach(this::addUses);
            case TYPE_COMMAND -> game.rules().help().forEach(this::addCommands);
            case WALK_TO_UNIT ->
                targets.units().forEach(other -> addWalk(other.position(), "walk " + Targets.sortOf(other)));
            case WALK_TO_AREA -> targets.areas().forEach(area -> addWalk(area.point(), "enter " + area.sort()));
            case WANDER -> addWandering();
            case TRAVEL -> addJourneys();
            case TRADE -> addTrades();
            case FORM_PARTY -> addParty();
            case WAIT -> found.add(new Candidate(randomWait(random), "wait"));
        }
        return List.copyOf(found);
    }

    static Step randomWait(SeededRandom random) {
        return new Step.Wait(random.pick(SECONDS_TO_WAIT) * FrameRate.PER_SECOND);
    }

    /** An action, taken directly or through an item, that still needs its target. */
    private record Attempt(ActionKind action, String key, Function<Target, Step> toStep) {
        Candidate at(Target target, String sort, double weight) {
            return new Candidate(toStep.apply(target), key + " " + sort, weight);
        }

        boolean suits(Unit unit) {
            return action.kinds().isEmpty() || action.kinds().contains(unit.kind());
        }
    }

    private void addActions(ActionTarget aimed, Consumer<Attempt> add) {
        actions.forEach((action, kind) -> {
            if (kind.target() == aimed) {
                add.accept(new Attempt(kind, "act " + action, target -> new Step.Act(name, action, target)));
            }
        });
    }

    private void addSurvey() {
        if (unit.isFrozen()) {
            return;
        }
        addActions(ActionTarget.UNIT, attempt -> {
            if (!attempt.action().kinds().isEmpty()) {
                addOnUnits(attempt);
            }
        });
        found.removeIf(this::isSurveyed);
        if (found.isEmpty()) {
            statistics.record(finishedKeyOf(player.zoneMap().name()), true, true);
            game.maps().keySet().stream()
                    .sorted()
                    .filter(map -> !statistics.wasAccepted(finishedKeyOf(map)))
                    .map(map -> new Candidate(new Step.Travel(name, map), "survey " + map))
                    .filter(journey -> statistics.tries(journey.key()) < SURVEY_TRIES)
                    .forEach(found::add);
        }
    }

    private static String finishedKeyOf(String map) {
        return "surveyed " + map;
    }

    private boolean isSurveyed(Candidate candidate) {
        return statistics.wasAccepted(candidate.key()) || statistics.tries(candidate.key()) >= SURVEY_TRIES;
    }

    private void addUses(String item) {
        ActionKind action = Optional.ofNullable(game.data().items().get(item))
                .map(kind -> actions.get(kind.use()))
                .orElse(null);
        if (action == null) {
            return;
        }
        var attempt = new Attempt(action, "use " + item, target -> new Step.Use(name, item, target));
        switch (action.target()) {
            case NONE -> addUntargeted(attempt);
            case POINT -> addOnPoints(attempt);
            case UNIT -> {
                addOnUnits(attempt);
                addOnPlayers(attempt);
            }
        }
    }

    private void addUntargeted(Attempt attempt) {
        // What is refused at full health may work now, so it counts as another step.
        boolean isHurt = PlayerSnapshot.of(player, game).fullness() < 1;
        found.add(attempt.at(new Target.None(), isHurt ? "hurt" : "", 1));
    }

    private void addOnUnits(Attempt attempt) {
        for (Unit other : targets.units()) {
            if (attempt.suits(other)) {
                found.add(attempt.at(Targets.aimAt(other), Targets.sortOf(other), targets.weightOf(other.position())));
            }
        }
    }

    private void addOnPlayers(Attempt attempt) {
        if (attempt.suits(unit)) {
            for (Player other : unit.zone().players()) {
                boolean isSelf = other.equals(unit);
                found.add(attempt.at(Targets.aimAt(other), isSelf ? "self" : "player", isSelf ? 0.3 : 1));
            }
        }
    }

    private void addOnPoints(Attempt attempt) {
        found.add(attempt.at(
                new Target.At(near(unit.position(), Math.max(1, attempt.action().range()))), "near", 1));
        found.add(attempt.at(new Target.At(unit.position()), "self", 0.3));
        for (Targets.Place area : targets.areas()) {
            found.add(attempt.at(new Target.At(near(area.point(), 1)), area.sort(), targets.weightOf(area.point())));
        }
        var others = new ArrayList<>(targets.units());
        roster.neighboursOf(player).forEach(other -> others.add(other.unit()));
        for (Unit other : others) {
            Point point = Targets.rounded(other.position());
            found.add(attempt.at(new Target.At(point), other.kind(), targets.weightOf(point) / 2));
        }
    }

    private void addCommands(String command, String help) {
        for (TextGenerator.Text text : texts.textsFor(unit, help, "")) {
            found.add(new Candidate(
                    new Step.Command(name, command, text.value()), "/" + command + text.form(), text.weight()));
        }
    }

    private void addWalk(Point point, String key) {
        found.add(new Candidate(new Step.WalkTo(name, Targets.rounded(point)), key, targets.weightOf(point)));
    }

    private void addWandering() {
        Point size = unit.zone().size();
        Point far = Targets.rounded(new Point(random.upTo(size.x()), random.upTo(size.y())));
        found.add(new Candidate(new Step.Click(name, far), "click"));
        addWalk(near(unit.position(), 6), "wander");
        roster.neighboursOf(player).forEach(other -> addWalk(other.unit().position(), "walk player"));
    }

    private Point near(Point center, double distance) {
        return Targets.rounded(center.plus(random.upTo(2 * distance) - distance, random.upTo(2 * distance) - distance));
    }

    private void addJourneys() {
        String here = player.zoneMap().name();
        player.zoneMap().portals().stream()
                .flatMap(portal -> game.targetOf(here, portal).stream())
                .flatMap(target -> game.map(target.map()).stream())
                .map(ZoneMap::name)
                .distinct()
                .filter(exit -> !exit.equals(here))
                .forEach(exit -> found.add(new Candidate(new Step.Travel(name, exit), "travel " + exit)));
        for (SimulatedPlayer other : roster.connected()) {
            String map = other.zoneMap().name();
            if (!map.equals(here)) {
                found.add(new Candidate(new Step.Travel(name, map), "meet on " + map, 3));
            }
        }
    }

    private void addTrades() {
        if (game.data().trade().enabled()) {
            for (SimulatedPlayer other : roster.neighboursOf(player)) {
                double weight = unit.items().isEmpty() ? 0.05 : 1;
                found.add(new Candidate(new Step.Trade(name, other.unit().name()), "trade", weight));
            }
        }
    }

    private void addParty() {
        List<String> members = roster.connected().stream()
                .map(other -> other.unit().name())
                .filter(other -> other.equals(name) || random.chance(0.7))
                .toList();
        if (members.size() > 1 || unit.party().isPresent()) {
            found.add(new Candidate(new Step.Party(members), "party"));
        }
    }

    /** The key holds the quest's text, so a step is new after any progress, and wears off when the player is stuck. */
    private void addQuestStep(Wire.Quest quest) {
        if (!quest.hasGoal()) {
            return;
        }
        Point goal = ApiPoints.toPoint(WorldCodec.decodePosition(quest.getGoal()));
        Optional<Step> step = quest.getMap().isEmpty()
                ? unit.zone().unit(quest.getUnit()).map(this::engage)
                : game.maps().keySet().stream()
                        .filter(map -> game.data().titleOf(map).equals(quest.getMap()))
                        .findFirst()
                        .map(map -> new Step.Travel(name, map));
        Step otherwise = unit.position().distanceTo(goal) < 1
                ? new Step.Wait(3 * FrameRate.PER_SECOND)
                : new Step.WalkTo(name, Targets.rounded(goal));
        found.add(new Candidate(
                step.orElse(otherwise),
                String.join(" ", QUEST_KEY, name, player.zoneMap().name(), quest.getTitle(), quest.getStep()),
                quest.getMap().isEmpty() ? 1 : 0.2));
    }

    /** What a click on the unit does, or else an action that is meant for its kind, or else a walk to it. */
    private Step engage(Unit goal) {
        String click = game.data().kind(goal.kind()).click();
        List<String> meant = click.isEmpty()
                ? actions.entrySet().stream()
                        .filter(action -> action.getValue().target() == ActionTarget.UNIT
                                && (action.getValue().kinds().contains(goal.kind())
                                        || (action.getValue().kinds().isEmpty() && random.chance(0.5))))
                        .map(Map.Entry::getKey)
                        .toList()
                : List.of(click);
        return meant.isEmpty()
                ? new Step.WalkTo(name, Targets.rounded(goal.position()))
                : new Step.Act(name, random.pick(meant), Targets.aimAt(goal));
    }
}
