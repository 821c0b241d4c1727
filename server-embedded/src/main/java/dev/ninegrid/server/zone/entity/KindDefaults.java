package dev.ninegrid.server.zone.entity;

import dev.ninegrid.game.GameData;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.world.Unit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a unit what {@code game.json} and the map say of it, when it is spawned or loaded and after a reload. */
final class KindDefaults {
    private KindDefaults() {}

    /** @param origin the map object that spawned the unit, whose name and values win over those of its kind */
    static void apply(Entity entity, @Nullable UnitObject origin) {
        GameVersion game = entity.context.game();
        String kind = game.currentKindName(entity.unit().kind());
        GameData.UnitKind data = game.data().kind(kind);
        entity.setKindData(data);
        String name = origin == null ? "" : InitialValues.nameOf(origin);
        if (name.isEmpty()) {
            // A unit whose kind has been removed from the game keeps its name.
            name = entity.hasOwnName() || !game.data().kinds().containsKey(kind)
                    ? entity.unit().name()
                    : data.name();
        }
        if (!name.equals(entity.unit().name()) || !kind.equals(entity.unit().kind())) {
            entity.context.entities().rename(entity, kind, name);
            entity.markUnsaved();
        }
        Map<String, Object> initial = entity.context.initialValues().of(kind, origin);
        if (!initial.equals(entity.initialValues())) {
            entity.setInitialValues(initial);
            entity.markUnsaved();
        }
        if (!entity.isSaved()
                && data.saved()
                && !kind.equals(Unit.PLAYER)
                && !entity.unit().isProjectile()) {
            entity.setSaved(true);
            entity.markUnsaved();
        }
        entity.publishAttributes();
        entity.applySpeed();
    }
}
