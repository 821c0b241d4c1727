package dev.ninegrid.server.zone.player;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.PlayerSave;
import dev.ninegrid.server.store.world.SavedPlayer;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The zone's players, from their arrival to saving them for the last time. Each has one unit. */
public final class PlayerRegistry {
    public final MailDelivery mail;

    private final ZoneContext context;
    private final int zoneId;
    private final DirectoryLink outside;
    private final ZoneSimulation.Dependencies parts;
    private final WorldStore.CommitListener listener;
    private final ArrayBackedMap<String, ZonePlayer> byKey = new ArrayBackedMap<>();
    private final Map<ConnectionRef, ZonePlayer> bySeat = new HashMap<>();
    /** Those whose link has dropped or come back since the last frame. */
    private final Set<ZonePlayer> relinked = new LinkedHashSet<>();

    public PlayerRegistry(
            ZoneContext context, ZoneSimulation.ZoneSpec site, ZoneSimulation.Dependencies parts, Executor inbox) {
        this.context = context;
        this.parts = parts;
        listener = new CommitOutcomeHandler(context, site.outside(), inbox, this::superseded);
        mail = new MailDelivery(context, parts.worldStore(), inbox);
        zoneId = site.id();
        outside = site.outside();
    }

    public List<ZonePlayer> all() {
        return byKey.all();
    }

    public @Nullable ZonePlayer at(ConnectionRef connection) {
        return bySeat.get(connection);
    }

    Optional<ZonePlayer> of(Identity player) {
        return Optional.ofNullable(byKey.get(player.key()));
    }

    public void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        if (transfer.to().copy() != 0 && transfer.to().copy() != context.saver.copy()) {
            // The private instance that they logged out in has closed since.
            turnBack(join, transfer);
            return;
        }
        ZoneMap ground = context.zoneMap();
        Position wanted = transfer.to().position();
        PlayerEntity playerEntity = context.entities.add(
                entry -> new PlayerEntity(context, entry, new MovementAgent(transfer.stamina(), join.lastInput())),
                Unit.PLAYER,
                join.identity().name(),
                wanted == null ? ground.spawnPoint(context.random()) : ground.nearestWalkable(wanted),
                transfer.to().facing());
        PlayerTransfer.CarriedState carried = transfer.carried();
        PlayerClaim claim = transfer.claim();
        SavedPlayer saved = claim == null ? null : claim.saved();
        if (carried != null) {
            playerEntity.unpack(carried);
        } else if (saved != null) {
            context.codec.read(
                    playerEntity,
                    SavedData.ofPlayer(context.gameVersion().data().id(), saved.data()));
        }
        playerEntity.isUnsaved = false;
        playerEntity.party = transfer.party();
        var resident = new ZonePlayer(playerEntity, join, claim, transfer.entrance());
        add(resident);
        context.dispatcher.post(new GameEvents.PlayerJoined(playerEntity, transfer.from()));
        context.dispatcher.deliverPosted();
        mail.retry(resident);
        mail.fetch(resident);
    }

    public void turnBack(ZoneMessage.Join join, PlayerTransfer transfer) {
        outside.transfer(join.identity(), transfer.turnedBack(context.gameVersion()));
    }

    public void add(ZonePlayer resident) {
        byKey.put(resident.identity().key(), resident);
        seat(resident);
    }

    /** The zone ends, or they live on in another copy of it, so nobody is told. */
    public void forgetAll() {
        for (ZonePlayer resident : all()) {
            byKey.remove(resident.identity().key());
            context.entities.remove(resident.playerEntity());
        }
        bySeat.clear();
    }

    public void handOver(ZoneMessage.Join join) {
        of(join.identity()).ifPresent(resident -> {
            bySeat.remove(resident.connection());
            resident.handOverTo(join);
            relinked.add(resident);
            seat(resident);
        });
    }

    private void seat(ZonePlayer resident) {
        bySeat.put(resident.connection(), resident);
        resident.connection().attach(zoneId);
    }

    public void goAway(ZonePlayer resident) {
        relinked.add(resident);
        resident.goAwayUntil(context.frame() + parts.grace().dividedBy(FrameRate.PERIOD));
    }

    public void leave(ZonePlayer resident, Code code, String reason) {
        tellOfLeaving(resident, Optional.empty());
        commit(() -> Stream.concat(lastSaveOf(resident), changedPlayers()), false, ZoneSave.AfterSave.RUNS_ON);
        remove(resident);
        outside.playerLeft(resident.identity(), resident.connection(), code, reason);
    }

    private void tellOfLeaving(ZonePlayer resident, Optional<String> toMap) {
        context.areaTracker.leaveAll(resident.playerEntity());
        context.dispatcher.fire(new GameEvents.PlayerLeft(resident.playerEntity(), toMap));
        context.dispatcher.deliverPosted();
    }

    /** Logging out during the fade does not undo the move. */
    private Stream<PlayerSave> lastSaveOf(ZonePlayer resident) {
        return resident.takeSave(destinationOf(resident), true).stream();
    }

    private PlayerLocation destinationOf(ZonePlayer resident) {
        PlayerEntity.Departure departure = resident.playerEntity().departure();
        ZoneMap there = departure == null
                ? null
                : context.gameVersion().mapBySavedName(departure.to().map()).orElse(null);
        if (departure == null || there == null) {
            return resident.location();
        }
        PlayerLocation to = departure.to();
        Position position = to.position();
        return new PlayerLocation(
                there.name(),
                position != null ? position : there.spawnPoint(context.random()),
                resident.playerEntity().unit().facing(),
                to.key(),
                0);
    }

    private void depart(ZonePlayer resident, PlayerEntity.Departure planned) {
        PlayerEntity playerEntity = resident.playerEntity();
        tellOfLeaving(resident, Optional.of(planned.to().map()));
        PlayerLocation to = destinationOf(resident);
        commit(
                () -> Stream.concat(resident.takeSave(to, false).stream(), changedPlayers()),
                false,
                ZoneSave.AfterSave.RUNS_ON);
        var transfer = new PlayerTransfer(
                to,
                to.isPrivate() ? resident.publicPlace() : null,
                playerEntity.movement().stamina(),
                Optional.of(context.map()),
                playerEntity.pack(),
                resident.claim(),
                "");
        resident.sendMail();
        remove(resident);
        outside.transfer(resident.identity(), transfer);
    }

    private void remove(ZonePlayer resident) {
        byKey.remove(resident.identity().key());
        relinked.remove(resident);
        bySeat.remove(resident.connection());
        resident.connection().detach();
        context.entities.remove(resident.playerEntity());
    }

    /** Call before the step. */
    public void markWhoIsAway() {
        for (ZonePlayer resident : relinked) {
            if (resident.isAway() != resident.playerEntity().unit().away()) {
                context.aoi.issue(new Command.Away(resident.playerEntity().id(), resident.isAway()));
            }
        }
        relinked.clear();
    }

    public void afterFrame() {
        long frame = context.frame();
        for (ZonePlayer resident : all()) {
            PlayerEntity.Departure departure = resident.playerEntity().departure();
            if (resident.isOverdue(frame + 1)) {
                leave(resident, Code.SILENT, "");
            } else if (departure != null && departure.frame() <= frame) {
                depart(resident, departure);
            }
        }
        mail.afterFrame(all());
    }

    /** Logs everyone out, and tells no seat. */
    public void closeDown() {
        all().forEach(resident -> tellOfLeaving(resident, Optional.empty()));
        commit(() -> all().stream().flatMap(this::lastSaveOf), true, ZoneSave.AfterSave.RUNS_ON);
        forgetAll();
    }

    /** Commits all that has changed, places too. */
    public void saveAll(ZoneSave.AfterSave then) {
        commit(() -> all().stream().flatMap(this::saveOf), true, then);
    }

    /** Commits all that a message may depend on. */
    public void saveChanges() {
        commit(this::changedPlayers, false, ZoneSave.AfterSave.RUNS_ON);
    }

    private Stream<PlayerSave> changedPlayers() {
        return all().stream()
                .filter(resident -> resident.playerEntity().isUnsaved)
                .flatMap(this::saveOf);
    }

    /** One who is fading out is saved where they are going, since they may have paid for that. */
    private Stream<PlayerSave> saveOf(ZonePlayer resident) {
        PlayerEntity.Departure departure = resident.playerEntity().departure();
        return resident.takeSave(departure == null ? resident.location() : departure.to(), false).stream();
    }

    private void commit(Supplier<Stream<PlayerSave>> players, boolean withMoves, ZoneSave.AfterSave then) {
        context.dispatcher.deliverPosted();
        context.saver.commit(() -> players.get().toList(), withMoves, then, listener);
    }

    /** Another server has claimed the player, so this copy must not last. */
    private void superseded(long account) {
        all().stream()
                .filter(resident -> resident.identity().account() == account)
                .forEach(resident -> leave(resident, Code.TAKEN_OVER, ZoneMessage.PLAYS_ELSEWHERE));
    }
}
