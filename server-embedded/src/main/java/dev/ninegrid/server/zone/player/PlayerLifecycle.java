package dev.ninegrid.server.zone.player;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.state.PlayerPersistence;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.ZonePersistence;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes a zone's players from their arrival, through reconnects and saves, to their logout or their transfer to another
 * zone.
 */
public final class PlayerLifecycle {
    private final ZoneContext context;
    private final ZonePlayers players;
    private final ZonePersistence persistence;
    private final MailDelivery mail;
    private final DirectoryLink directory;
    private final WorldStore.CommitListener commitListener;
    private final int zoneId;
    private final long graceFrames;

    /** The players whose connection has dropped or come back since the last frame. */
    @Checkpointed
    private final Set<ZonePlayer> awayChanged = new LinkedHashSet<>();

    /**
     * Creates one zone's lifecycle.
     *
     * @param grace how long a unit stays after its player's connection has dropped
     */
    public PlayerLifecycle(
            ZoneContext context,
            ZonePlayers players,
            ZonePersistence persistence,
            MailDelivery mail,
            DirectoryLink directory,
            Executor zoneThread,
            Consumer<ZoneEvent> inbox,
            int zoneId,
            Duration grace) {
        this.context = context;
        this.players = players;
        this.persistence = persistence;
        this.mail = mail;
        this.directory = directory;
        this.zoneId = zoneId;
        graceFrames = grace.dividedBy(FrameRate.PERIOD);
        commitListener = new CommitOutcomeHandler(directory, zoneThread, inbox);
    }

    /** Gives a player a unit, and fires {@code PlayerJoined}. */
    public void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        PlayerLocation to = transfer.to();
        if (to.copy() != 0 && to.copy() != persistence.saver().copy()) {
            // The private instance that they logged out in has closed since.
            turnBack(join, transfer);
            return;
        }
        EngineCause cause = transfer.from().isPresent() ? EngineCause.ARRIVED : EngineCause.LOGGED_IN;
        ZonePlayer player = context.causes().get(cause, null, () -> load(join, transfer));
        add(player);
        context.dispatcher().post(new GameEvents.PlayerJoined(player.entity(), transfer.from()));
        context.dispatcher().deliverPosted();
        mail.retry(player);
        mail.fetch(player);
    }

    private ZonePlayer load(ZoneMessage.Join join, PlayerTransfer transfer) {
        PlayerLocation to = transfer.to();
        Position wanted = to.position();
        Position position =
                context.placement(Unit.PLAYER, wanted == null ? context.map().spawnPoint(context.random()) : wanted);
        PlayerEntity entity = context.entities()
                .addPlayer(
                        join.identity().name(),
                        position,
                        to.facing(),
                        new MovementAgent(transfer.stamina(), join.lastInput()));
        return new ZonePlayer(entity, join, PlayerPersistence.load(persistence, entity, transfer));
    }

    /** Sends a player who cannot enter back to where they came from. */
    public void turnBack(ZoneMessage.Join join, PlayerTransfer transfer) {
        directory.transfer(join.identity(), transfer.turnedBack(context.game()));
    }

    /** Adds a player from a zone's snapshot, and fires no event. */
    public void restore(PlayerEntity entity, Nodes.ZoneState.Player snapshot, ZoneMessage.Join join) {
        add(ZonePlayer.restore(snapshot, entity, join, persistence));
    }

    private void add(ZonePlayer player) {
        players.add(player);
        player.connection().attach(zoneId);
    }

    /** Gives a player's unit to their new connection. Does nothing if they are not here. */
    public void handOver(ZoneMessage.Join join) {
        players.find(join.identity()).ifPresent(player -> {
            players.handOver(player, join);
            awayChanged.add(player);
            player.connection().attach(zoneId);
        });
    }

    /** Starts the grace period of a player whose connection has dropped. */
    public void goAway(ZonePlayer player) {
        awayChanged.add(player);
        player.goAwayUntil(context.frame() + graceFrames);
    }

    /** Tells viewers whose connection has dropped or come back. Call before the step. */
    public void issueAwayCommands() {
        for (ZonePlayer player : awayChanged) {
            if (player.isAway() != player.entity().unit().away()) {
                context.aoi().issue(new Command.Away(player.entity().id(), player.isAway()));
            }
        }
        awayChanged.clear();
    }

    /** Tells the directory who has hidden or shown. Call before the frame is sent, so that the chat learns first. */
    public void reportHiddenPlayers() {
        for (ZonePlayer player : players.all()) {
            player.reportIfHiddenChanged(directory);
        }
    }

    /** Reports one player without waiting for the frame, and returns whether they are hidden. */
    public boolean reportHidden(ZonePlayer player) {
        player.reportIfHiddenChanged(directory);
        return player.entity().isHidden();
    }

    /** Logs out the players whose grace period is over, and transfers those who have faded out. */
    public void afterFrame() {
        long frame = context.frame();
        for (ZonePlayer player : players.all()) {
            PlayerEntity.Departure departure = player.entity().departure();
            if (player.isGraceOver(frame + 1)) {
                logOut(player, Code.SILENT, UserMessage.EMPTY);
            } else if (departure != null && departure.frame() <= frame) {
                transfer(player, departure);
            }
        }
    }

    public void logOut(ZonePlayer player, Code code, UserMessage reason) {
        fireLeft(player, Optional.empty());
        commit(() -> Stream.concat(lastSaveOf(player), changedPlayers()), false, ZoneSave.AfterSave.RUNS_ON);
        remove(player, EngineCause.LOGGED_OUT);
        directory.playerLeft(player.identity(), player.connection(), code, reason);
    }

    /** Another server has claimed the account, so its copy in this zone must go. */
    public void evict(long account) {
        players.all().stream()
                .filter(player -> player.identity().account() == account)
                .forEach(player -> logOut(player, Code.TAKEN_OVER, ZoneMessage.PLAYS_ELSEWHERE));
    }

    private void transfer(ZonePlayer player, PlayerEntity.Departure planned) {
        fireLeft(player, Optional.of(planned.to().map()));
        PlayerLocation to = destinationOf(player);
        commit(() -> Stream.concat(player.takeSave(to, false), changedPlayers()), false, ZoneSave.AfterSave.RUNS_ON);
        PlayerTransfer transfer = player.persistence().transferTo(to);
        player.flushMessages();
        remove(player, EngineCause.DEPARTED);
        directory.transfer(player.identity(), transfer);
    }

    /** Where a departing player is to appear. If they are not departing, or that map is gone, it is where they are. */
    private PlayerLocation destinationOf(ZonePlayer player) {
        PlayerEntity.Departure departure = player.entity().departure();
        ZoneMap there = departure == null
                ? null
                : context.game().mapBySavedName(departure.to().map()).orElse(null);
        if (departure == null || there == null) {
            return player.persistence().location();
        }
        Position position = departure.to().position();
        return new PlayerLocation(
                there.name(),
                position != null ? position : there.spawnPoint(context.random()),
                player.entity().unit().facing(),
                departure.to().key(),
                0);
    }

    private void fireLeft(ZonePlayer player, Optional<String> toMap) {
        context.areaTracker().leaveAll(player.entity());
        context.dispatcher().fire(new GameEvents.PlayerLeft(player.entity(), toMap));
        context.dispatcher().deliverPosted();
    }

    private void remove(ZonePlayer player, EngineCause cause) {
        players.remove(player);
        awayChanged.remove(player);
        player.connection().detach();
        context.causes().during(cause, null, () -> context.entities().remove(player.entity()));
    }

    /** Logs everyone out as the zone stops. It tells no connection. */
    public void logOutAll() {
        players.all().forEach(player -> fireLeft(player, Optional.empty()));
        commit(() -> players.all().stream().flatMap(this::lastSaveOf), true, ZoneSave.AfterSave.RUNS_ON);
        discardAll();
    }

    /** Drops all players and tells nobody, since the zone is ending or they live on in another copy of it. */
    public void discardAll() {
        for (ZonePlayer player : players.all()) {
            players.remove(player);
            context.entities().remove(player.entity());
        }
    }

    /** Commits all that has changed in the zone, positions included. */
    public void saveAll(ZoneSave.AfterSave then) {
        commit(() -> players.all().stream().flatMap(this::saveOf), true, then);
    }

    /** Commits everything, and then starts the zone afresh around its players, who stay as they are. */
    public void restartZone() {
        saveAll(ZoneSave.AfterSave.RUNS_ON);
        persistence.restart();
    }

    /** Commits all that outgoing mail may depend on, which is everything but moves. */
    public void saveChanges() {
        commit(this::changedPlayers, false, ZoneSave.AfterSave.RUNS_ON);
    }

    private Stream<PlayerSave> changedPlayers() {
        return players.all().stream()
                .filter(player -> player.entity().isUnsaved())
                .flatMap(this::saveOf);
    }

    /** A player who is fading out is saved at their destination, since they may have paid for the trip. */
    private Stream<PlayerSave> saveOf(ZonePlayer player) {
        PlayerEntity.Departure departure = player.entity().departure();
        return player.takeSave(departure == null ? player.persistence().location() : departure.to(), false);
    }

    /** Logging out during the fade does not undo the move. */
    private Stream<PlayerSave> lastSaveOf(ZonePlayer player) {
        return player.takeSave(destinationOf(player), true);
    }

    private void commit(Supplier<Stream<PlayerSave>> saves, boolean withMoves, ZoneSave.AfterSave then) {
        context.dispatcher().deliverPosted();
        persistence.saver().commit(() -> saves.get().toList(), withMoves, then, commitListener);
    }
}
