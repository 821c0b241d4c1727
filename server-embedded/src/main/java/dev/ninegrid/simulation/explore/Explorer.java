package dev.ninegrid.simulation.explore;

import dev.ninegrid.api.Unit;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.simulation.explore.FaultPlanner.Moment;
import dev.ninegrid.simulation.step.Outcome;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Plays one seed. It chooses each step from what the players see, and reacts to its effect: a reward is claimed again, a
 * rival goes for the same target, a fight goes on, or a fault strikes.
 */
final class Explorer {
    /** A game may offer so little that most steps are skipped. */
    private static final int ATTEMPTS_PER_STEP = 5;

    private static final int MAX_EPISODE_LENGTH = 6;
    private static final int MAX_REPEATS_OF_A_REWARD = 4;
    private static final int MAX_ROUNDS_OF_A_FIGHT = 30;
    private static final long MAX_COOLDOWN_WAIT = 61L * FrameRate.PER_SECOND;
    private static final int WAIT_IN_DANGER = 3 * FrameRate.PER_SECOND;
    private static final int CLOSING_WAIT = 12 * FrameRate.PER_SECOND;

    private final SimulatedWorld world;
    private final Function<Step, Outcome> runner;
    private final SeededRandom random;
    private final SwarmProfile profile;
    private final Roster roster;
    private final TextGenerator texts;
    private final InteractionPlanner interactions;
    private final FaultPlanner faults;
    private final StepStatistics statistics = new StepStatistics();
    private final AnswerBacklog backlog = new AnswerBacklog(statistics);

    /** Each player's steps since they last started something, such as a talk and the answers that followed. */
    private final Map<String, List<Candidate>> episodes = new HashMap<>();

    /** The frame at which each player's action is off its cooldown. */
    private final Map<List<String>, Long> readyAt = new HashMap<>();

    /** What the players have decided to do before they choose freely again. */
    private final Deque<Candidate> planned = new ArrayDeque<>();

    private final Set<String> disabled = new HashSet<>();

    private String actor;
    private int stepsRun;
    private int roundsFought;
    private boolean failed;

    Explorer(SimulatedWorld world, Function<Step, Outcome> runner, long seed, RunSettings settings) {
        this.world = world;
        this.runner = runner;
        random = new SeededRandom(seed);
        profile = SwarmProfile.draw(seed, settings, random);
        roster = new Roster(world, profile.players());
        texts = new TextGenerator(world, roster, random);
        interactions = new InteractionPlanner(world, texts, random);
        faults = new FaultPlanner(profile, random);
        actor = roster.names().get(0);
    }

    /** Returns when the run has its length, or a step has failed. */
    void play() {
        if (profile.commitDelay() > 0) {
            run(new Step.DelayCommits(profile.commitDelay()));
        }
        roster.names().forEach(name -> run(new Step.Join(name)));
        long attemptsLeft = (long) ATTEMPTS_PER_STEP * profile.steps();
        while (!failed && stepsRun < profile.steps() && attemptsLeft-- > 0) {
            if (planned.isEmpty()) {
                plan();
            }
            take(planned.remove());
            noteOpenDialogs();
            interruptTheDisabled();
        }
        // What the last steps have started may yet go wrong.
        run(new Step.Wait(CLOSING_WAIT));
    }

    private Outcome run(Step step) {
        Outcome outcome = failed ? Outcome.SKIPPED : runner.apply(step);
        stepsRun += outcome == Outcome.SKIPPED ? 0 : 1;
        failed |= outcome == Outcome.FAILED;
        return outcome;
    }

    private void noteOpenDialogs() {
        for (SimulatedPlayer player : failed ? List.<SimulatedPlayer>of() : roster.connected()) {
            if (player.dialog().filter(dialog -> dialog.textField().isEmpty()).isPresent()) {
                backlog.note(
                        episodes.getOrDefault(player.unit().name(), List.of()),
                        interactions.answers(player),
                        PlayerSnapshot.of(player, game()));
            }
        }
    }

    /** Lets a fault jump the queue for each player who has just been frozen, or whose bar has just run out. */
    private void interruptTheDisabled() {
        for (SimulatedPlayer player : failed ? List.<SimulatedPlayer>of() : roster.connected()) {
            String name = player.unit().name();
            if (!player.unit().isFrozen() && PlayerSnapshot.of(player, game()).fullness() > 0) {
                disabled.remove(name);
            } else if (disabled.add(name)) {
                List<Step> fault = faults.maybeInterrupt(name);
                for (int index = fault.size() - 1; index >= 0; index--) {
                    planned.addFirst(Candidate.of(fault.get(index)));
                }
            }
        }
    }

    private boolean anyoneIsHurt() {
        return roster.connected().stream()
                .anyMatch(player -> PlayerSnapshot.of(player, game()).fullness() < 1);
    }

    private void plan() {
        if (!random.chance(profile.focus())) {
            actor = random.pick(roster.names());
        }
        Optional<SimulatedPlayer> present = roster.connected(actor);
        if (present.isEmpty()) {
            List<SimulatedPlayer> others = roster.connected();
            if (others.isEmpty() || random.chance(0.4)) {
                planned.add(
                        Candidate.of(roster.hasDroppedLink(actor) ? new Step.Reconnect(actor) : new Step.Join(actor)));
                return;
            }
            present = Optional.of(random.pick(others));
        }
        SimulatedPlayer player = present.get();
        if (player.interaction().hasTrade() && random.chance(0.5)) {
            player = roster.connected(player.interaction().getTrade().getPartner())
                    .orElse(player);
        }
        actor = player.unit().name();
        if (InteractionPlanner.hasOpen(player)) {
            planInteraction(player);
        } else {
            planFault(actor, Moment.ORDINARY);
        }
        if (planned.isEmpty()) {
            Candidate chosen =
                    chooseActivity(player, List.of(Activity.values())).orElseThrow();
            planned.addAll(chosen.step().isAnswer() ? backlog.take(actor, chosen) : List.of(chosen));
        }
    }

    private void planInteraction(SimulatedPlayer player) {
        List<Candidate> episode = episodes.getOrDefault(actor, List.of());
        boolean forQuest = !episode.isEmpty() && episode.get(0).key().startsWith(ActivityPlanner.QUEST_KEY);
        // Each answer makes it likelier that the player walks off, since a dialog may go round in circles.
        if (random.chance(0.02 + 0.06 * episode.size())) {
            return;
        }
        List<Candidate> candidates = interactions.candidates(player, forQuest);
        if (!candidates.isEmpty()) {
            // The answer is chosen first, so that it may name someone who leaves before it is given.
            Candidate answer = random.pick(candidates, statistics::score);
            planFault(random.chance(0.5) ? actor : random.pick(roster.names()), Moment.INTERACTION_OPEN);
            planned.add(answer);
        }
    }

    /** An activity is the likelier, the more promising its best step is. */
    private Optional<Candidate> chooseActivity(SimulatedPlayer player, List<Activity> allowed) {
        record Option(List<Candidate> candidates, double weight) {}
        var planner = new ActivityPlanner(player, game(), roster, texts, statistics, backlog, random);
        var options = new ArrayList<Option>();
        for (Activity activity : allowed) {
            List<Candidate> candidates = planner.candidates(activity).stream()
                    .filter(candidate -> cooldownLeft(candidate.step()) <= FrameRate.PER_SECOND)
                    .toList();
            candidates.stream()
                    .mapToDouble(statistics::score)
                    .max()
                    .ifPresent(best -> options.add(new Option(candidates, profile.weightOf(activity) * (0.05 + best))));
        }
        return options.isEmpty()
                ? Optional.empty()
                : Optional.of(random.pick(random.pick(options, Option::weight).candidates(), statistics::score));
    }

    private void planFault(String player, Moment moment) {
        faults.maybeStrike(player, moment).forEach(step -> planned.add(Candidate.of(step)));
    }

    private void take(Candidate candidate) {
        Step step = candidate.step();
        if (step instanceof Step.Wait wait && wait.frames() > WAIT_IN_DANGER && anyoneIsHurt()) {
            // One long wait would hide a player's death and return.
            planned.addFirst(Candidate.of(new Step.Wait(wait.frames() - WAIT_IN_DANGER)));
            step = new Step.Wait(WAIT_IN_DANGER);
        }
        takeWhole(new Candidate(step, candidate.key()));
    }

    private void takeWhole(Candidate candidate) {
        Step step = candidate.step();
        if (!(step instanceof Step.ByPlayer by) || candidate.key().isEmpty()) {
            run(step);
            return;
        }
        String name = by.player();
        long cooldown = cooldownLeft(step);
        // A step that has a target waits for the cooldown by itself.
        if (cooldown > 0 && cooldown <= MAX_COOLDOWN_WAIT && StepFields.targetOf(step) instanceof Target.None) {
            run(new Step.Wait((int) cooldown));
        }
        Optional<PlayerSnapshot> before = snapshotOf(name);
        Optional<Unit> target = roster.connected(name).flatMap(player -> unitAt(player, StepFields.targetOf(step)));
        Map<String, Object> targetBefore = valuesOf(target);
        Outcome outcome = run(step);
        Optional<PlayerSnapshot> after = snapshotOf(name);
        if (failed || outcome == Outcome.SKIPPED || before.isEmpty() || after.isEmpty()) {
            statistics.record(candidate.key(), false, false);
            return;
        }
        boolean done = outcome == Outcome.DONE;
        boolean harmed = done && PlayerSnapshot.anyGreater(targetBefore, valuesOf(target));
        statistics.record(candidate.key(), done, done && (harmed || after.get().changedSince(before.get())));
        remember(name, candidate, done);
        if (done && planned.isEmpty()) {
            if (harmed && target.isPresent() && target.get().exists() && roundsFought++ < MAX_ROUNDS_OF_A_FIGHT) {
                planFight(name, candidate, target.get(), after.get());
            } else {
                roundsFought = 0;
                react(name, candidate, before.get(), after.get());
            }
        }
    }

    private void remember(String name, Candidate candidate, boolean done) {
        Step step = candidate.step();
        boolean answers = step.isAnswer();
        List<Candidate> episode = episodes.computeIfAbsent(name, first -> new ArrayList<>());
        if (!answers) {
            episode.clear();
        }
        if (episode.size() < MAX_EPISODE_LENGTH) {
            episode.add(candidate);
        }
        StepFields.actionOf(step, world.data())
                .filter(action -> done)
                .ifPresent(action -> Optional.ofNullable(world.data().actions().get(action))
                        .ifPresent(kind -> readyAt.put(
                                List.of(name, action), world.frame() + FrameRate.framesIn(kind.cooldown()))));
    }

    private void react(String name, Candidate candidate, PlayerSnapshot before, PlayerSnapshot after) {
        Step step = candidate.step();
        List<SimulatedPlayer> neighbours =
                roster.connected(name).map(roster::neighboursOf).orElse(List.of());
        if (step.isAnswer()) {
            // Whoever has the same choice open may now act on what is no longer true.
            neighbours.stream()
                    .filter(other -> InteractionPlanner.hasOpen(other) && random.chance(0.7))
                    .forEach(other -> planCopy(other, candidate));
        } else if (after.openedSince(before) && !neighbours.isEmpty() && random.chance(profile.rivalry())) {
            planCopy(random.pick(neighbours), candidate);
        }
        Optional<String> named = StepFields.wordsOf(step)
                .filter(word -> !word.equals(name) && roster.names().contains(word))
                .findFirst();
        if (named.isPresent() && statistics.tries("target " + candidate.key()) < 2) {
            statistics.record("target " + candidate.key(), true, true);
            faults.maybeLeave(named.get()).forEach(fault -> planned.add(Candidate.of(fault)));
        } else if (named.isPresent()) {
            planFault(random.chance(0.8) ? named.get() : name, Moment.JUST_TARGETED);
        } else if (!after.map().equals(before.map())) {
            planFault(name, Moment.JUST_TRAVELLED);
        } else if (after.fullness() < before.fullness()) {
            planUnderAttack(name);
        }
        // A step that seems to do nothing may have started a timer, or slow work.
        if (planned.isEmpty() && !after.changedSince(before) && statistics.tries(candidate.key()) <= 2) {
            planFault(name, Moment.JUST_TRIED);
        }
        if (after.gainedSince(before) && !(step instanceof Step.Travel)) {
            planRepeat(name, candidate, neighbours);
        }
    }

    /** Tries to get a reward again: at once, after a fault, or as another player. */
    private void planRepeat(String name, Candidate paid, List<SimulatedPlayer> neighbours) {
        List<Candidate> episode = List.copyOf(episodes.getOrDefault(name, List.of()));
        String key = "repeat " + paid.key();
        int repeats = statistics.tries(key);
        if (paid.step() instanceof Step.WalkTo || repeats >= MAX_REPEATS_OF_A_REWARD || random.chance(0.2 * repeats)) {
            planFault(name, Moment.ORDINARY);
            return;
        }
        statistics.record(key, true, true);
        int before = planned.size();
        planFault(name, Moment.JUST_REWARDED);
        if (planned.size() == before && !neighbours.isEmpty() && random.chance(profile.rivalry() / 2)) {
            SimulatedPlayer rival = random.pick(neighbours);
            episode.forEach(candidate -> planCopy(rival, candidate));
            return;
        }
        planned.addAll(episode);
        // What the rules have just refused to pay again, they may pay once they have forgotten.
        before = planned.size();
        planFault(name, Moment.JUST_REWARDED);
        if (planned.size() > before) {
            planned.addAll(episode);
        }
    }

    /** The target has lost something, such as health, so the player keeps at it, and others may help. */
    private void planFight(String name, Candidate candidate, Unit target, PlayerSnapshot state) {
        Optional<String> action = StepFields.actionOf(candidate.step(), world.data())
                .filter(any -> !(candidate.step() instanceof Step.Use));
        Optional<SimulatedPlayer> player = roster.connected(name);
        if (action.isEmpty()
                || player.isEmpty()
                || !target.zone().equals(player.get().unit().zone())) {
            return;
        }
        Target aim = Targets.aimAt(target);
        if (aim instanceof Target.Named victim) {
            planFault(victim.player(), Moment.JUST_TARGETED);
        } else if (state.fullness() < 1) {
            planUnderAttack(name);
        }
        if (random.chance(state.fullness() < 0.6 ? 0.9 : 0.2)) {
            chooseActivity(player.get(), List.of(Activity.ACT_ON_SELF)).ifPresent(planned::add);
        }
        for (SimulatedPlayer helper : roster.neighboursOf(player.get())) {
            if (random.chance(profile.rivalry())) {
                planned.add(new Candidate(new Step.Act(helper.unit().name(), action.get(), aim), "help"));
            }
        }
        if (random.chance(0.95)) {
            planned.add(new Candidate(
                    new Step.Repeat(name, action.get(), aim, random.pick(List.of(3, 6, 12))), "fight " + action.get()));
        }
    }

    /** Now and then the player stands still and takes it. */
    private void planUnderAttack(String name) {
        planFault(name, Moment.UNDER_ATTACK);
        if (random.chance(3 * profile.faultRate())) {
            planned.add(Candidate.of(new Step.Wait(10 * WAIT_IN_DANGER)));
        }
    }

    private void planCopy(SimulatedPlayer player, Candidate candidate) {
        StepFields.copyFor(player.unit().name(), candidate.step())
                .ifPresent(copy -> planned.add(new Candidate(copy, candidate.key())));
    }

    private long cooldownLeft(Step step) {
        return step instanceof Step.ByPlayer by
                ? StepFields.actionOf(step, world.data())
                        .map(action -> readyAt.getOrDefault(List.of(by.player(), action), 0L) - world.frame())
                        .orElse(0L)
                : 0;
    }

    private Optional<Unit> unitAt(SimulatedPlayer player, Target target) {
        if (target instanceof Target.Named named) {
            return world.player(named.player())
                    .filter(SimulatedPlayer::isOnline)
                    .map(SimulatedPlayer::unit);
        }
        return target instanceof Target.Nearest nearest
                ? player.unit().zone().units().stream()
                        .filter(unit -> unit.kind().equals(nearest.kind()))
                        .min(Comparator.comparingDouble(unit -> unit.position().distanceTo(nearest.point())))
                : Optional.empty();
    }

    private Map<String, Object> valuesOf(Optional<Unit> unit) {
        return unit.map(found -> PlayerSnapshot.valuesOf(found, game())).orElse(Map.of());
    }

    private Optional<PlayerSnapshot> snapshotOf(String name) {
        return roster.connected(name).map(player -> PlayerSnapshot.of(player, game()));
    }

    private GameVersion game() {
        return world.game().gameVersion();
    }
}
