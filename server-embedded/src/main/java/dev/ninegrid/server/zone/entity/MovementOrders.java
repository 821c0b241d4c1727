package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Point;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;

/** Checks the rules' orders that move a unit, and carries them out so that a rollback can undo them. */
final class MovementOrders {
    private MovementOrders() {}

    static void walkTo(Entity entity, Point goal) {
        Position there = ApiPoints.toPosition(goal);
        if (entity.acceptsOrders()) {
            entity.context.transaction().onRollback(entity.movement().orderedWalkCheckpoint());
            entity.movement().orderWalk(there);
        }
    }

    static void follow(Entity entity, dev.ninegrid.api.Unit target, double distance) {
        entity.context.requireOwnThread();
        int reach = Position.ofTiles(ApiArguments.requireDistance(distance), 0).x();
        if (!(ApiArguments.require(target, "A unit to follow") instanceof Entity other)
                || other.context != entity.context
                || other == entity) {
            throw new IllegalArgumentException(
                    "The " + entity + " cannot follow the " + target + ". Give another unit of the same zone.");
        }
        if (entity.acceptsOrders()) {
            entity.checkpointMovement();
            entity.movement().follow(other, reach);
        }
    }

    static void stop(Entity entity) {
        if (entity.acceptsOrders()) {
            entity.checkpointMovement();
            entity.movement().halt();
        }
    }

    static void face(Entity entity, Point point) {
        Position there = ApiPoints.toPosition(point);
        if (entity.acceptsOrders() && !there.equals(entity.unit().position())) {
            entity.checkpointMovement();
            entity.markUnsaved();
            entity.movement().face(Facing.heading(entity.unit().position(), there));
        }
    }

    static void push(Entity entity, Point from, double distance) {
        Position here = entity.checkedUnit().position();
        Position source = ApiPoints.toPosition(from);
        int heading = source.equals(here) ? entity.unit().facing() + 180 : Facing.heading(source, here);
        var knockback = new Knockback(
                heading,
                Position.ofTiles(ApiArguments.requireDistance(distance), 0).x());
        if (entity.acceptsOrders()) {
            entity.checkpointMovement();
            entity.movement().knock(knockback);
        }
    }

    static void teleport(Entity entity, Point point) {
        Position there = ApiPoints.toPosition(point);
        if (entity.acceptsOrders() && !entity.unit().isProjectile()) {
            Unit before = entity.unit();
            var place =
                    new Command.Place(entity.id(), entity.context.navigation().landing(entity, there));
            entity.context.history().note(before, ValueKey.POSITION, before.position(), place.position());
            entity.checkpointMovement();
            entity.context.transaction().onRollback(() -> {
                entity.aoiEntry().setUnit(before);
                entity.context.entities().relocate(entity);
            });
            // Applied early, so that the handler sees the new position. Applying it again at the commit changes
            // nothing.
            entity.aoiEntry().setUnit(place.applyTo(before));
            entity.issueOnCommit(place);
            entity.markUnsaved();
            entity.movement().teleported();
            entity.invalidateObstacle();
            entity.context.entities().relocate(entity);
        }
    }
}
