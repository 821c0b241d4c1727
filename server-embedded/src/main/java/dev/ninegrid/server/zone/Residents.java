package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Roll;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.server.store.ZoneSave;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Frames;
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
final class Residents {
    final MailDelivery mail;

    private final Scene scene;
    private final int zoneId;
    private final Outside outside;
    private final Zone.Parts parts;
    private final Keeper.Listener listener;
    private final Roll<String, Resident> byKey = new Roll<>();
    private final Map<Seat, Resident> bySeat = new HashMap<>();
    /** Those whose link has dropped or come back since the last frame. */
    private final Set<Resident> relinked = new LinkedHashSet<>();

    Residents(Scene scene, Zone.Site site, Zone.Parts parts, Executor inbox) {
        this.scene = scene;
        this.parts = parts;
        listener = new SaveListener(scene, site.outside(), inbox, this::superseded);
        mail = new MailDelivery(scene, parts.keeper(), inbox);
        zoneId = site.id();
        outside = site.outside();
    }

    List<Resident> all() {
        return byKey.all();
    }

    @Nullable
    Resident at(Seat seat) {
        return bySeat.get(seat);
    }

    Optional<Resident> of(Identity player) {
        return Optional.ofNullable(byKey.get(player.key()));
    }

    void admit(ZoneMessage.Join join, Traveller traveller) {
        if (traveller.to().copy() != 0 && traveller.to().copy() != scene.saver.copy()) {
            // The private instance that they logged out in has closed since.
            turnBack(join, traveller);
            return;
        }
        Terrain ground = scene.terrain();
        Position wanted = traveller.to().position();
        Avatar avatar = scene.cast.add(
                body -> new Avatar(scene, body, new Walker(traveller.stamina(), join.lastInput())),
                Unit.PLAYER,
                join.identity().name(),
                wanted == null ? ground.spawnPoint(scene.random()) : ground.nearestWalkable(wanted),
                traveller.to().facing());
        Traveller.Baggage baggage = traveller.baggage();
        Claim claim = traveller.claim();
        SavedPlayer saved = claim == null ? null : claim.saved();
        if (baggage != null) {
            avatar.unpack(baggage);
        } else if (saved != null) {
            scene.codec.read(avatar, SavedData.ofPlayer(scene.edition().data().id(), saved.data()));
        }
        avatar.isUnsaved = false;
        avatar.party = traveller.party();
        var resident = new Resident(avatar, join, claim, traveller.entrance());
        add(resident);
        scene.referee.post(new Events.PlayerJoined(avatar, traveller.from()));
        scene.referee.deliver();
        mail.retry(resident);
        mail.fetch(resident);
    }

    void turnBack(ZoneMessage.Join join, Traveller traveller) {
        outside.travel(join.identity(), traveller.turnedBack(scene.edition()));
    }

    void add(Resident resident) {
        byKey.put(resident.identity().key(), resident);
        seat(resident);
    }

    /** The zone ends, or they live on in another copy of it, so nobody is told. */
    void forgetAll() {
        for (Resident resident : all()) {
            byKey.remove(resident.identity().key());
            scene.cast.remove(resident.avatar());
        }
        bySeat.clear();
    }

    void handOver(ZoneMessage.Join join) {
        of(join.identity()).ifPresent(resident -> {
            bySeat.remove(resident.seat());
            resident.handOverTo(join);
            relinked.add(resident);
            seat(resident);
        });
    }

    private void seat(Resident resident) {
        bySeat.put(resident.seat(), resident);
        resident.seat().attach(zoneId);
    }

    void goAway(Resident resident) {
        relinked.add(resident);
        resident.goAwayUntil(scene.frame() + parts.grace().dividedBy(Frames.PERIOD));
    }

    void leave(Resident resident, Code code, String reason) {
        tellOfLeaving(resident, Optional.empty());
        commit(() -> Stream.concat(lastSaveOf(resident), changedPlayers()), false, ZoneSave.Then.RUNS_ON);
        remove(resident);
        outside.gone(resident.identity(), resident.seat(), code, reason);
    }

    private void tellOfLeaving(Resident resident, Optional<String> toMap) {
        scene.areaTracker.leaveAll(resident.avatar());
        scene.referee.fire(new Events.PlayerLeft(resident.avatar(), toMap));
        scene.referee.deliver();
    }

    /** Logging out during the fade does not undo the move. */
    private Stream<Save> lastSaveOf(Resident resident) {
        return resident.takeSave(destinationOf(resident), true).stream();
    }

    private Location destinationOf(Resident resident) {
        Avatar.Departure departure = resident.avatar().departure();
        Terrain there = departure == null
                ? null
                : scene.edition().terrainOnceCalled(departure.to().map()).orElse(null);
        if (departure == null || there == null) {
            return resident.location();
        }
        Location to = departure.to();
        Position position = to.position();
        return new Location(
                there.name(),
                position != null ? position : there.spawnPoint(scene.random()),
                resident.avatar().unit().facing(),
                to.key(),
                0);
    }

    private void depart(Resident resident, Avatar.Departure planned) {
        Avatar avatar = resident.avatar();
        tellOfLeaving(resident, Optional.of(planned.to().map()));
        Location to = destinationOf(resident);
        commit(
                () -> Stream.concat(resident.takeSave(to, false).stream(), changedPlayers()),
                false,
                ZoneSave.Then.RUNS_ON);
        var traveller = new Traveller(
                to,
                to.isPrivate() ? resident.publicPlace() : null,
                avatar.walker().stamina(),
                Optional.of(scene.map()),
                avatar.pack(),
                resident.claim(),
                "");
        resident.sendMail();
        remove(resident);
        outside.travel(resident.identity(), traveller);
    }

    private void remove(Resident resident) {
        byKey.remove(resident.identity().key());
        relinked.remove(resident);
        bySeat.remove(resident.seat());
        resident.seat().detach();
        scene.cast.remove(resident.avatar());
    }

    /** Call before the step. */
    void markWhoIsAway() {
        for (Resident resident : relinked) {
            if (resident.isAway() != resident.avatar().unit().away()) {
                scene.population.issue(new Command.Away(resident.avatar().id(), resident.isAway()));
            }
        }
        relinked.clear();
    }

    void afterFrame() {
        long frame = scene.frame();
        for (Resident resident : all()) {
            Avatar.Departure departure = resident.avatar().departure();
            if (resident.isOverdue(frame + 1)) {
                leave(resident, Code.SILENT, "");
            } else if (departure != null && departure.frame() <= frame) {
                depart(resident, departure);
            }
        }
        mail.afterFrame(all());
    }

    /** Logs everyone out, and tells no seat. */
    void closeDown() {
        all().forEach(resident -> tellOfLeaving(resident, Optional.empty()));
        commit(() -> all().stream().flatMap(this::lastSaveOf), true, ZoneSave.Then.RUNS_ON);
        forgetAll();
    }

    /** Commits all that has changed, places too. */
    void saveAll(ZoneSave.Then then) {
        commit(() -> all().stream().flatMap(this::saveOf), true, then);
    }

    /** Commits all that a message may depend on. */
    void saveChanges() {
        commit(this::changedPlayers, false, ZoneSave.Then.RUNS_ON);
    }

    private Stream<Save> changedPlayers() {
        return all().stream().filter(resident -> resident.avatar().isUnsaved).flatMap(this::saveOf);
    }

    /** One who is fading out is saved where they are going, since they may have paid for that. */
    private Stream<Save> saveOf(Resident resident) {
        Avatar.Departure departure = resident.avatar().departure();
        return resident.takeSave(departure == null ? resident.location() : departure.to(), false).stream();
    }

    private void commit(Supplier<Stream<Save>> players, boolean withMoves, ZoneSave.Then then) {
        scene.referee.deliver();
        scene.saver.commit(() -> players.get().toList(), withMoves, then, listener);
    }

    /** Another server has claimed the player, so this copy must not last. */
    private void superseded(long account) {
        all().stream()
                .filter(resident -> resident.identity().account() == account)
                .forEach(resident -> leave(resident, Code.TAKEN_OVER, ZoneMessage.PLAYS_ELSEWHERE));
    }
}
