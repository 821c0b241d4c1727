package dev.ninegrid.server.zone.state;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.store.world.SavedUnit;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.area.ZoneArea;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.TimerQueue;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.player.PlayerRegistry;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** Writes a zone's whole state down, and sets it up again on another node. */
public final class ZoneSnapshotCodec {
    private final ZoneContext context;
    private final PlayerRegistry residents;

    public ZoneSnapshotCodec(ZoneContext context, PlayerRegistry residents) {
        this.context = context;
        this.residents = residents;
    }

    /** Call between a frame and the rules' turn, when no order waits to become a command, and just after a commit. */
    public Nodes.ZoneState pack() {
        var state = Nodes.ZoneState.newBuilder()
                .setFrame(context.frame())
                .setLastUnit(context.entities.lastId)
                .setSeed(context.random().nextLong())
                .addAllMapFiles(context.zoneMap().published().info().getFilesList())
                .putAllValues(AttributeCodec.encode(context.values))
                .putAllSavedValues(AttributeCodec.encode(context.migration.savedValuesOf(context)))
                .putAllStartingUnits(context.saver.startingUnits.encode(kind -> true))
                .putAllSpawnPoints(context.spawner.encode(point -> true));
        for (SavedUnit row : context.inactiveUnits.all()) {
            state.addStoredUnitsBuilder()
                    .setId(row.id())
                    .setKind(row.kind())
                    .setName(row.name())
                    .setPosition(WorldCodec.encode(row.position()))
                    .setFacing(row.facing())
                    .putAllData(row.data());
        }
        ZoneClaim claim = context.saver.claim();
        if (claim != null) {
            state.getClaimBuilder()
                    .setId(claim.id())
                    .setEpoch(claim.fencingToken())
                    .setHasData(claim.data() != null)
                    .putAllData(Objects.requireNonNullElse(claim.data(), Map.of()));
        }
        Map<Entity, ZonePlayer> players =
                residents.all().stream().collect(Collectors.toMap(ZonePlayer::playerEntity, player -> player));
        for (Entity entity : context.entities.all()) {
            Nodes.ZoneState.Actor.Builder packed = pack(entity);
            Optional.ofNullable(players.get(entity))
                    .map(ZoneSnapshotCodec::pack)
                    .ifPresent(packed::setPlayer);
            state.addActors(packed);
        }
        for (TimerQueue.ScheduledTimer timer : context.timers.all()) {
            state.addTimersBuilder()
                    .setName(timer.name())
                    .setFrame(timer.frame())
                    .setUnit(timer.holder() instanceof Entity entity ? entity.id() : 0);
        }
        return state.build();
    }

    private Nodes.ZoneState.Actor.Builder pack(Entity entity) {
        Nodes.ZoneState.Actor.Builder packed = entity.movement()
                .pack(entity.unit())
                .putAllShown(AttributeCodec.encode(entity.unit().attributes()))
                .putAllValues(AttributeCodec.encode(entity.values))
                .putAllSavedValues(AttributeCodec.encode(context.migration.savedValuesOf(entity)))
                .putAllItems(entity.items)
                .addAllPath(entity.entry.path.stream().map(WorldCodec::encode).toList())
                .addAllAreas(entity.presence.areas().map(ZoneArea::id).toList())
                .setIsSaved(entity.isSaved)
                .setHasOwnName(entity.hasOwnName)
                .setFrozen(entity.isFrozen());
        entity.ownSpeed().ifPresent(packed::setSpeed);
        return entity.noted == null ? packed : packed.setNoted(WorldCodec.encode(entity.noted));
    }

    private static Nodes.ZoneState.Player.Builder pack(ZonePlayer resident) {
        PlayerEntity playerEntity = resident.playerEntity();
        Nodes.ZoneState.Player.Builder packed = resident.pack()
                .putAllCooldowns(playerEntity.cooldowns)
                .addAllInbox(playerEntity.inbox)
                .setLastMessage(playerEntity.lastMessage)
                .setParty(playerEntity.party);
        PlayerEntity.Departure departure = playerEntity.departure();
        if (departure != null) {
            packed.getDepartureBuilder().setTo(departure.to().encode()).setFrame(departure.frame());
        }
        return packed;
    }

    /** @param joins of its players, by their keys */
    public void unpack(Nodes.ZoneState state, Map<String, ZoneMessage.Join> joins) {
        context.resume(state.getFrame());
        context.entities.lastId = state.getLastUnit();
        context.values.putAll(AttributeCodec.decode(state.getValuesMap()));
        context.migration.restore(context, AttributeCodec.decode(state.getSavedValuesMap()));
        if (state.hasClaim()) {
            Nodes.ZoneState.ZoneClaim claim = state.getClaim();
            context.saver.begin(
                    ZoneClaim.of(claim.getId(), claim.getEpoch(), claim.getHasData() ? claim.getDataMap() : null));
            context.saver.startingUnits.load(state.getStartingUnitsMap());
        }
        context.spawner.load(state.getSpawnPointsMap());
        for (Nodes.ZoneState.StoredUnit row : state.getStoredUnitsList()) {
            context.inactiveUnits.add(new SavedUnit(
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
            var movement = new MovementAgent(packed);
            Entity entity = context.entities.put(
                    entry -> packed.hasPlayer()
                            ? new PlayerEntity(context, entry, movement)
                            : new Entity(context, entry, movement),
                    unit);
            entity.values.putAll(AttributeCodec.decode(packed.getValuesMap()));
            entity.items.putAll(packed.getItemsMap());
            context.migration.restore(entity, AttributeCodec.decode(packed.getSavedValuesMap()));
            entity.hasOwnName = packed.getHasOwnName();
            entity.isSaved = packed.getIsSaved();
            if (entity.isSaved) {
                context.saver.loaded(entity);
            }
            entity.restrain(
                    packed.getFrozen(),
                    packed.hasSpeed() ? OptionalDouble.of(packed.getSpeed()) : OptionalDouble.empty());
            entity.noted = packed.hasNoted() ? WorldCodec.decodePosition(packed.getNoted()) : null;
            entity.entry.path = packed.getPathList().stream()
                    .map(WorldCodec::decodePosition)
                    .toList();
            context.areaTracker.movedIn(entity, packed.getAreasList());
            if (entity instanceof PlayerEntity playerEntity) {
                unpack(
                        packed.getPlayer(),
                        playerEntity,
                        Objects.requireNonNull(joins.get(packed.getPlayer().getKey())));
            }
        }
        for (Nodes.Timer timer : state.getTimersList()) {
            AttributeHolder holder =
                    timer.getUnit() == 0 ? context : Objects.requireNonNull(context.entities.withId(timer.getUnit()));
            holder.startTimer(timer.getName(), timer.getFrame() - context.frame());
        }
        // This node may have another version of the game.
        ZoneMap ground = context.zoneMap();
        context.settleOn(ground, !ground.published().info().getFilesList().equals(state.getMapFilesList()));
        context.populate(Map.of());
    }

    private void unpack(Nodes.ZoneState.Player packed, PlayerEntity playerEntity, ZoneMessage.Join join) {
        playerEntity.inbox.addAll(packed.getInboxList());
        playerEntity.lastMessage = packed.getLastMessage();
        playerEntity.party = packed.getParty();
        playerEntity.cooldowns.putAll(packed.getCooldownsMap());
        if (packed.hasDeparture()) {
            Nodes.ZoneState.Player.Departure departure = packed.getDeparture();
            playerEntity.setOff(new PlayerEntity.Departure(
                    PlayerLocation.decode(departure.getTo()).orElseThrow(), departure.getFrame()));
        }
        residents.add(ZonePlayer.unpack(packed, playerEntity, join));
    }
}
