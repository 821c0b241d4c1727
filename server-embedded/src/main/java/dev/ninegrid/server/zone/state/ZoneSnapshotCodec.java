package dev.ninegrid.server.zone.state;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.EngineCause;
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
import dev.ninegrid.server.zone.movement.PositionHistory;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;

/** Encodes a running zone's whole state, saved or not, and restores it on another node or from a recording. */
public final class ZoneSnapshotCodec {
    private final ZonePersistence persistence;
    private final ZoneContext context;
    private final DataMigration migration;
    private final MapUnitSpawner spawner;

    public ZoneSnapshotCodec(ZonePersistence persistence) {
        this.persistence = persistence;
        context = persistence.context();
        migration = persistence.migration();
        spawner = persistence.spawner();
    }

    /**
     * It changes nothing. For a migration, call it just after a commit, between a frame and its events, when no order is
     * waiting to become a command. A recording's checkpoint adds such orders itself.
     *
     * @param players for each player, the part of their state that their entity does not hold
     */
    public Nodes.ZoneState encode(Map<PlayerEntity, Nodes.ZoneState.Player> players) {
        var state = Nodes.ZoneState.newBuilder()
                .setFrame(context.frame())
                .setLastUnit(context.entities().lastId())
                .setSeed(context.random().state())
                .setTint(WorldCodec.encode(context.tint().fade()))
                .setTintSetByRules(context.tint().isSetByRules())
                .addAllMapFiles(context.map().published().info().getFilesList())
                .putAllValues(AttributeCodec.encode(context.api().ownValues()))
                .putAllSavedValues(AttributeCodec.encode(migration.savedValuesOf(context.api())))
                .putAllStartingUnits(spawner.startingUnits().encode(kind -> true))
                .putAllSpawnPoints(spawner.encodeAll());
        for (SavedUnit row : persistence.inactiveUnits().all()) {
            state.addInactiveUnitsBuilder()
                    .setId(row.id())
                    .setKind(row.kind())
                    .setName(row.name())
                    .setPosition(WorldCodec.encode(row.position()))
                    .setFacing(row.facing())
                    .putAllData(row.data());
        }
        ZoneClaim claim = persistence.saver().claim();
        if (claim != null) {
            state.getClaimBuilder()
                    .setId(claim.id())
                    .setFencingToken(claim.fencingToken())
                    .setHasData(claim.data() != null)
                    .putAllData(Objects.requireNonNullElse(claim.data(), Map.of()));
        }
        for (Entity entity : context.entities().all()) {
            Nodes.ZoneState.Entity.Builder encoded = encode(entity);
            if (entity instanceof PlayerEntity player) {
                encoded.setPlayer(encode(player, Objects.requireNonNull(players.get(player)).toBuilder()));
            }
            state.addEntities(encoded);
        }
        for (TimerQueue.ScheduledTimer timer : context.timers().all()) {
            state.addTimersBuilder()
                    .setName(timer.name())
                    .setFrame(timer.frame())
                    .setUnit(timer.holder() instanceof Entity entity ? entity.id() : 0);
        }
        return state.build();
    }

    private Nodes.ZoneState.Entity.Builder encode(Entity entity) {
        Nodes.ZoneState.Entity.Builder encoded = entity.movement()
                .encode(entity.unit())
                .putAllShown(AttributeCodec.encode(entity.unit().attributes()))
                .putAllValues(AttributeCodec.encode(entity.ownValues()))
                .putAllSavedValues(AttributeCodec.encode(migration.savedValuesOf(entity)))
                .putAllItems(entity.heldItems())
                .addAllPath(entity.aoiEntry().path().stream()
                        .map(WorldCodec::encode)
                        .toList())
                .addAllAreas(entity.presence().areas().map(ZoneArea::id).toList())
                .setIsSaved(entity.isSaved())
                .setHasOwnName(entity.hasOwnName())
                .setFrozen(entity.isFrozen());
        entity.ownSpeed().ifPresent(encoded::setSpeed);
        context.projectiles().encode(entity).ifPresent(encoded::setFlight);
        PositionHistory history = entity.history();
        if (history != null) {
            history.before(context.frame()).forEach(point -> encoded.addEarlierPositions(WorldCodec.encode(point)));
        }
        Position lastPosition = entity.lastPosition();
        return lastPosition == null ? encoded : encoded.setLastPosition(WorldCodec.encode(lastPosition));
    }

    private Nodes.ZoneState.Player.Builder encode(PlayerEntity player, Nodes.ZoneState.Player.Builder encoded) {
        encoded.putAllCooldowns(player.cooldowns())
                .putAllStoredItems(player.storage().items())
                .addAllInteractions(context.interactions().encode(player))
                .addAllInbox(player.inbox().bodies())
                .setLastMessage(player.inbox().lastNumber())
                .setParty(player.party().orElse(""));
        PlayerEntity.Departure departure = player.departure();
        if (departure != null) {
            encoded.getDepartureBuilder().setTo(departure.to().encode()).setFrame(departure.frame());
        }
        return encoded;
    }

    /**
     * Starts an empty zone from a snapshot, on the zone's own thread.
     *
     * @param onPlayer restores the part of each player's state that their entity does not hold
     */
    public void restore(Nodes.ZoneState state, BiConsumer<PlayerEntity, Nodes.ZoneState.Player> onPlayer) {
        context.start(state.getFrame());
        context.random().restore(state.getSeed());
        context.causes().during(EngineCause.MIGRATED, null, () -> load(state, onPlayer));
    }

    private void load(Nodes.ZoneState state, BiConsumer<PlayerEntity, Nodes.ZoneState.Player> onPlayer) {
        context.tint().restore(WorldCodec.decode(state.getTint()), state.getTintSetByRules());
        context.entities().reserveIdsUpTo(state.getLastUnit());
        context.api().loadValues(AttributeCodec.decode(state.getValuesMap()), Map.of());
        migration.restore(context.api(), AttributeCodec.decode(state.getSavedValuesMap()));
        if (state.hasClaim()) {
            Nodes.ZoneState.ZoneClaim claim = state.getClaim();
            persistence
                    .saver()
                    .begin(ZoneClaim.of(
                            claim.getId(), claim.getFencingToken(), claim.getHasData() ? claim.getDataMap() : null));
            spawner.startingUnits().load(state.getStartingUnitsMap());
        }
        spawner.load(state.getSpawnPointsMap());
        for (Nodes.ZoneState.InactiveUnit row : state.getInactiveUnitsList()) {
            persistence
                    .inactiveUnits()
                    .add(new SavedUnit(
                            row.getId(),
                            row.getKind(),
                            row.getName(),
                            WorldCodec.decodePosition(row.getPosition()),
                            row.getFacing(),
                            row.getDataMap()));
        }
        for (Nodes.ZoneState.Entity encoded : state.getEntitiesList()) {
            if (restore(encoded) instanceof PlayerEntity player) {
                restore(encoded.getPlayer(), player);
                onPlayer.accept(player, encoded.getPlayer());
            }
        }
        state.getEntitiesList().forEach(this::restorePursuit);
        state.getEntitiesList().forEach(this::restoreInteractions);
        for (Nodes.Timer timer : state.getTimersList()) {
            AttributeHolder holder = timer.getUnit() == 0
                    ? context.api()
                    : Objects.requireNonNull(context.entities().withId(timer.getUnit()));
            holder.scheduleTimer(timer.getName(), timer.getFrame() - context.frame());
        }
        // This node may run another version of the game.
        ZoneMap map = context.map();
        context.refitEntities(map, !map.published().info().getFilesList().equals(state.getMapFilesList()));
        persistence.populate(Map.of());
    }

    private Entity restore(Nodes.ZoneState.Entity encoded) {
        Unit unit = MoveCodec.decodeUnit(encoded.getOwn()).withAttributes(AttributeCodec.decode(encoded.getShownMap()));
        var movement = new MovementAgent(encoded);
        Entity entity = encoded.hasPlayer()
                ? context.entities().putPlayer(unit, movement)
                : context.entities().putUnit(unit, movement);
        entity.loadValues(AttributeCodec.decode(encoded.getValuesMap()), Map.of());
        entity.loadItems(encoded.getItemsMap());
        if (entity instanceof PlayerEntity player) {
            player.storage().load(encoded.getPlayer().getStoredItemsMap());
        }
        migration.restore(entity, AttributeCodec.decode(encoded.getSavedValuesMap()));
        entity.setHasOwnName(encoded.getHasOwnName());
        entity.setSaved(encoded.getIsSaved());
        if (entity.isSaved()) {
            persistence.saver().restored(entity);
        }
        entity.setSpeedOverrides(
                encoded.getFrozen(),
                encoded.hasSpeed() ? OptionalDouble.of(encoded.getSpeed()) : OptionalDouble.empty());
        entity.setLastPosition(encoded.hasLastPosition() ? WorldCodec.decodePosition(encoded.getLastPosition()) : null);
        entity.aoiEntry()
                .setPath(encoded.getPathList().stream()
                        .map(WorldCodec::decodePosition)
                        .toList());
        if (encoded.hasFlight()) {
            context.projectiles().restore(entity, encoded.getFlight());
        }
        if (encoded.getEarlierPositionsCount() > 0) {
            entity.setHistory(PositionHistory.of(
                    encoded.getEarlierPositionsList().stream()
                            .map(WorldCodec::decodePosition)
                            .toList(),
                    context.frame()));
        }
        context.areaTracker().restoreByIds(entity, encoded.getAreasList());
        return entity;
    }

    private void restoreInteractions(Nodes.ZoneState.Entity encoded) {
        if (context.entities().withId(encoded.getOwn().getUnit().getId()) instanceof PlayerEntity player) {
            context.interactions().restore(player, encoded.getPlayer().getInteractionsList());
        }
    }

    private void restorePursuit(Nodes.ZoneState.Entity encoded) {
        Entity follower = context.entities().withId(encoded.getOwn().getUnit().getId());
        Entity target = context.entities().withId(encoded.getFollows());
        if (follower != null && target != null) {
            follower.movement().resumeFollowing(target, encoded.getFollowDistance());
        }
    }

    private static void restore(Nodes.ZoneState.Player encoded, PlayerEntity player) {
        player.inbox().load(encoded.getInboxList(), encoded.getLastMessage());
        player.setParty(encoded.getParty());
        encoded.getCooldownsMap().forEach(player::loadCooldown);
        if (encoded.hasDeparture()) {
            Nodes.ZoneState.Player.Departure departure = encoded.getDeparture();
            player.depart(new PlayerEntity.Departure(
                    PlayerLocation.decode(departure.getTo()).orElseThrow(), departure.getFrame()));
        }
    }
}
