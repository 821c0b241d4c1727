package dev.ninegrid.server.zone.state;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.ReturnedMail;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneApi;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.server.zone.spawn.StartingUnits;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays a zone's saved state over what its rules and its map set up, when the zone starts and after each reload. It also
 * owns the parts that save the zone.
 */
public final class ZonePersistence {
    private final ZoneContext context;
    private final MapUnitSpawner spawner;
    private final DataMigration migration;
    private final EntityDataCodec codec;
    private final ZoneSaver saver;

    @Checkpointed
    private final InactiveUnits inactiveUnits;

    @Checkpointed
    private final ReturnedMailDispatcher returnedMessages;

    public ZonePersistence(ZoneContext context, MapUnitSpawner spawner, WorldStore store) {
        this.context = context;
        this.spawner = spawner;
        migration = new DataMigration(context);
        codec = new EntityDataCodec(context, migration);
        saver = new ZoneSaver(context, store, spawner, migration, codec);
        inactiveUnits = new InactiveUnits(context, saver, codec);
        returnedMessages = new ReturnedMailDispatcher(context, saver);
    }

    /**
     * Fires {@code ZoneStarted}, restores what was saved, and spawns the map's units.
     *
     * @param claim null for a map that has no game, which has no saved state
     */
    void start(@Nullable ZoneClaim claim) {
        Map<String, String> stored = claim == null ? null : claim.data();
        SavedData saved = SavedData.of(Objects.requireNonNullElse(stored, Map.of()));
        if (claim != null) {
            saver.begin(claim);
            spawner.load(saved.get(SavedData.SPAWN_POINTS));
            context.entities().reserveIdsUpTo(Math.max(claim.lastUnitId(), spawner.lastUnitId()));
            claim.units().forEach(inactiveUnits::add);
        }
        context.causes().during(EngineCause.LOADED, null, () -> open(stored != null, saved.get(SavedData.ATTRIBUTES)));
        if (claim != null) {
            for (ReturnedMail message : claim.returned()) {
                WorldStore.AddressedMail.of(message, context.game().data().id()).ifPresent(returnedMessages::add);
            }
        }
    }

    /**
     * Starts the zone again as if it had closed and opened, except that its players stay. Call just after a commit, and
     * outside a handler.
     */
    public void restart() {
        ZoneApi zone = context.api();
        ZoneClaim claim = saver.claim();
        Map<String, Object> savedValues = migration.savedValuesOf(zone);
        unitsOtherThanPlayers().forEach(inactiveUnits::unload);
        spawner.keepOnlySaved();
        zone.stopTimers();
        zone.loadValues(context.game().rules().select(zone.ownValues(), Attribute::isSaved), Map.of());
        context.tint().reset(Duration.ZERO);
        open(!savedValues.isEmpty() || (claim != null && claim.data() != null), savedValues);
    }

    private List<Entity> unitsOtherThanPlayers() {
        return context.entities().all().stream()
                .filter(unit -> !unit.isPlayer())
                .toList();
    }

    private void open(boolean isRestored, Map<String, Object> savedValues) {
        HandlerDispatcher dispatcher = context.dispatcher();
        ZoneApi zone = context.api();
        if (isRestored) {
            migration.restore(zone, savedValues);
        }
        dispatcher.post(new GameEvents.ZoneStarted(zone, isRestored));
        dispatcher.deliverPosted();
        populate(removeRepeatedUnits());
        if (isRestored) {
            // A second time, since saved values win over those that ZoneStarted has set.
            migration.restore(zone, savedValues);
            dispatcher.post(new GameEvents.ZoneRestored(zone));
        }
        dispatcher.deliverPosted();
        zone.markUnsaved();
    }

    /**
     * Removes the saved units that {@code ZoneStarted} has also spawned at an earlier start, and returns them by the
     * ids that they got then. Its other units are new to the game, and stay.
     */
    private Map<Integer, Entity> removeRepeatedUnits() {
        StartingUnits starting = spawner.startingUnits();
        context.game().data().renamed().kinds().forEach(starting::rename);
        var repeated = new HashMap<Integer, Entity>();
        starting.match(unitsOtherThanPlayers()).forEach((unit, id) -> {
            if (unit.isSaved()) {
                repeated.put(id, unit);
                context.entities().remove(unit);
            }
        });
        return repeated;
    }

    /**
     * Switches the zone to another game version and its map, and migrates all state as if it had been saved and loaded.
     */
    public void reload(GameVersion next, ZoneMap map) {
        context.causes().during(EngineCause.RELOADED, null, () -> migrateTo(next, map));
    }

    private void migrateTo(GameVersion next, ZoneMap map) {
        var saved = new LinkedHashMap<AttributeHolder, Map<String, Object>>();
        Stream.concat(Stream.of(context.api()), context.entities().all().stream())
                .forEach(holder -> saved.put(holder, migration.savedValuesOf(holder)));
        context.setGame(next);
        saved.forEach((holder, before) -> {
            migration.restore(holder, before);
            if (holder instanceof PlayerEntity player) {
                player.markPrivateChange(PlayerEntity.PrivateChange.ITEMS);
            }
            if (holder instanceof ZoneApi || !before.equals(migration.savedValuesOf(holder))) {
                holder.markUnsaved();
            }
        });
        context.refitEntities(map, map != context.map());
        populate(Map.of());
    }

    /**
     * Brings the saved units and the map's units into play, and takes out those whose objects have been deleted.
     *
     * @param replaced the freshly spawned units that saved ones replace, by the saved ones' ids
     */
    void populate(Map<Integer, Entity> replaced) {
        List<UnitObject> added = spawner.match(inactiveUnits);
        inactiveUnits.activate(replaced, spawner.orphanedUnitIds());
        spawner.place(added);
    }

    public ZoneSaver saver() {
        return saver;
    }

    public ReturnedMailDispatcher returnedMessages() {
        return returnedMessages;
    }

    ZoneContext context() {
        return context;
    }

    MapUnitSpawner spawner() {
        return spawner;
    }

    DataMigration migration() {
        return migration;
    }

    EntityDataCodec codec() {
        return codec;
    }

    InactiveUnits inactiveUnits() {
        return inactiveUnits;
    }
}
