package dev.ninegrid.server.zone.entity;

import dev.ninegrid.nav.sight.Ray;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.movement.BlockingUnit;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests lines of sight in one zone, against its map's walls and its obstacles. */
public final class ZoneSight {
    private final ZoneContext context;

    @Checkpointed
    private long firstFrame;

    ZoneSight(ZoneContext context) {
        this.context = context;
    }

    /** The obstacles that a zone starts with count as having always been there. */
    void resumeAt(long lastFrame) {
        firstFrame = lastFrame + 1;
    }

    public boolean canSee(Position from, Position to) {
        return couldSee(from, to, Long.MAX_VALUE);
    }

    /** As {@link #canSee}, but an obstacle that blocks now counts only if, and where, it did in an earlier frame. */
    public boolean couldSee(Position from, Position to, long frame) {
        List<Bounds> boxes = new ArrayList<>();
        for (BlockingUnit obstacle : obstaclesNear(new Ray(from, to))) {
            if (obstacle.seeThrough()) {
                continue;
            }
            Bounds box = obstacle.since() <= Math.max(firstFrame, frame) ? obstacle.box() : earlierBox(obstacle, frame);
            if (box != null) {
                boxes.add(box);
            }
        }
        return context.map().sight().canSee(from, to, boxes);
    }

    /** Null for an obstacle that has not moved since, and so must have been built or closed. */
    private @Nullable Bounds earlierBox(BlockingUnit obstacle, long frame) {
        Entity entity = context.entities().withId(obstacle.unitId());
        return entity == null || entity.positionIn(frame).equals(entity.unit().position())
                ? null
                : entity.kindData().boxAt(entity.positionIn(frame));
    }

    List<BlockingUnit> obstaclesNear(Ray ray) {
        return context.obstacles().isEmpty() ? List.of() : context.obstacles().touching(ray.bounds());
    }
}
