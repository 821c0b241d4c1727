package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.store.SavedUnit;
import dev.ninegrid.server.store.ZoneClaim;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** Writes a zone's whole state down, and sets it up again on another node. */
final class ZoneStateCodec {
    private final Scene scene;
    private final Residents residents;

    ZoneStateCodec(Scene scene, Residents residents) {
        this.scene = scene;
        this.residents = residents;
    }

    /** Call between a frame and the rules' turn, when no order waits to become a command, and just after a commit. */
    Nodes.ZoneState pack() {
        var state = Nodes.ZoneState.newBuilder()
                .setFrame(scene.frame())
                .setLastUnit(scene.cast.lastId)
                .setSeed(scene.random().nextLong())
                .addAllMapFiles(scene.terrain().map().info().getFilesList())
                .putAllValues(AttributeCodec.encode(scene.values))
                .putAllSavedValues(AttributeCodec.encode(scene.migration.savedValuesOf(scene)))
                .putAllStartingUnits(scene.saver.startingUnits.encode(kind -> true))
                .putAllSpawnPoints(scene.mapUnits.encode(point -> true));
        for (SavedUnit row : scene.storedUnits.all()) {
            state.addStoredUnitsBuilder()
                    .setId(row.id())
                    .setKind(row.kind())
                    .setName(row.name())
                    .setPosition(WorldCodec.encode(row.position()))
                    .setFacing(row.facing())
                    .putAllData(row.data());
        }
        ZoneClaim claim = scene.saver.claim();
        if (claim != null) {
            state.getClaimBuilder()
                    .setId(claim.id())
                    .setEpoch(claim.epoch())
                    .setHasData(claim.data() != null)
                    .putAllData(Objects.requireNonNullElse(claim.data(), Map.of()));
        }
        Map<Actor, Resident> players =
                residents.all().stream().collect(Collectors.toMap(Resident::avatar, player -> player));
        for (Actor actor : scene.cast.all()) {
            Nodes.ZoneState.Actor.Builder packed = pack(actor);
            Optional.ofNullable(players.get(actor)).map(ZoneStateCodec::pack).ifPresent(packed::setPlayer);
            state.addActors(packed);
        }
        for (Timers.Timer timer : scene.timers.all()) {
            state.addTimersBuilder()
                    .setName(timer.name())
                    .setFrame(timer.frame())
                    .setUnit(timer.bearer() instanceof Actor actor ? actor.id() : 0);
        }
        return state.build();
    }

    private Nodes.ZoneState.Actor.Builder pack(Actor actor) {
        Nodes.ZoneState.Actor.Builder packed = actor.walker()
                .pack(actor.unit())
                .putAllShown(AttributeCodec.encode(actor.unit().attributes()))
                .putAllValues(AttributeCodec.encode(actor.values))
                .putAllSavedValues(AttributeCodec.encode(scene.migration.savedValuesOf(actor)))
                .putAllItems(actor.items)
                .addAllPath(actor.body.path.stream().map(WorldCodec::encode).toList())
                .addAllAreas(actor.presence.areas().map(ZoneArea::id).toList())
                .setIsSaved(actor.isSaved)
                .setHasOwnName(actor.hasOwnName)
                .setFrozen(actor.isFrozen());
        actor.ownSpeed().ifPresent(packed::setSpeed);
        return actor.noted == null ? packed : packed.setNoted(WorldCodec.encode(actor.noted));
    }

    private static Nodes.ZoneState.Player.Builder pack(Resident resident) {
        Avatar avatar = resident.avatar();
        Nodes.ZoneState.Player.Builder packed = resident.pack()
                .putAllCooldowns(avatar.cooldowns)
                .addAllInbox(avatar.inbox)
                .setLastMessage(avatar.lastMessage)
                .setParty(avatar.party);
        Avatar.Departure departure = avatar.departure();
        if (departure != null) {
            packed.getDepartureBuilder().setTo(departure.to().encode()).setFrame(departure.frame());
        }
        return packed;
    }

    /** @param joins of its players, by their keys */
    void unpack(Nodes.ZoneState state, Map<String, ZoneMessage.Join> joins) {
        scene.resume(state.getFrame());
        scene.cast.lastId = state.getLastUnit();
        scene.values.putAll(AttributeCodec.decode(state.getValuesMap()));
        scene.migration.restore(scene, AttributeCodec.decode(state.getSavedValuesMap()));
        if (state.hasClaim()) {
            Nodes.ZoneState.ZoneClaim claim = state.getClaim();
            scene.saver.begin(
                    ZoneClaim.of(claim.getId(), claim.getEpoch(), claim.getHasData() ? claim.getDataMap() : null));
            scene.saver.startingUnits.load(state.getStartingUnitsMap());
        }
        scene.mapUnits.load(state.getSpawnPointsMap());
        for (Nodes.ZoneState.StoredUnit row : state.getStoredUnitsList()) {
            scene.storedUnits.add(new SavedUnit(
                    row.getId(),
                    row.getKind(),
                    row.getName(),
                    WorldCodec.decodePosition(row.getPosition()),
                    row.getFacing(),
                    row.getDataMap()));
        }
        for (Nodes.ZoneState.Actor packed : state.getActorsList()) {
            Unit unit =
                    MoveCodec.decodeUnit(packed.getOwn()).withAttributes(AttributeCodec.decode(packed.getShownMap()));
            var walker = new Walker(packed);
            Actor actor = scene.cast.put(
                    body -> packed.hasPlayer() ? new Avatar(scene, body, walker) : new Actor(scene, body, walker),
                    unit);
            actor.values.putAll(AttributeCodec.decode(packed.getValuesMap()));
            actor.items.putAll(packed.getItemsMap());
            scene.migration.restore(actor, AttributeCodec.decode(packed.getSavedValuesMap()));
            actor.hasOwnName = packed.getHasOwnName();
            actor.isSaved = packed.getIsSaved();
            if (actor.isSaved) {
                scene.saver.loaded(actor);
            }
            actor.restrain(
                    packed.getFrozen(),
                    packed.hasSpeed() ? OptionalDouble.of(packed.getSpeed()) : OptionalDouble.empty());
            actor.noted = packed.hasNoted() ? WorldCodec.decodePosition(packed.getNoted()) : null;
            actor.body.path = packed.getPathList().stream()
                    .map(WorldCodec::decodePosition)
                    .toList();
            scene.areaTracker.movedIn(actor, packed.getAreasList());
            if (actor instanceof Avatar avatar) {
                unpack(
                        packed.getPlayer(),
                        avatar,
                        Objects.requireNonNull(joins.get(packed.getPlayer().getKey())));
            }
        }
        for (Nodes.Timer timer : state.getTimersList()) {
            Bearer bearer = timer.getUnit() == 0 ? scene : Objects.requireNonNull(scene.cast.withId(timer.getUnit()));
            bearer.startTimer(timer.getName(), timer.getFrame() - scene.frame());
        }
        // This node may have another version of the game.
        Terrain ground = scene.terrain();
        scene.settleOn(ground, !ground.map().info().getFilesList().equals(state.getMapFilesList()));
        scene.populate(Map.of());
    }

    private void unpack(Nodes.ZoneState.Player packed, Avatar avatar, ZoneMessage.Join join) {
        avatar.inbox.addAll(packed.getInboxList());
        avatar.lastMessage = packed.getLastMessage();
        avatar.party = packed.getParty();
        avatar.cooldowns.putAll(packed.getCooldownsMap());
        if (packed.hasDeparture()) {
            Nodes.ZoneState.Player.Departure departure = packed.getDeparture();
            avatar.setOff(
                    new Avatar.Departure(Location.decode(departure.getTo()).orElseThrow(), departure.getFrame()));
        }
        residents.add(Resident.unpack(packed, avatar, join));
    }
}
