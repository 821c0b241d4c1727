package dev.ninegrid.protocol;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;

/** Packs the poses of state sync. Malformed input throws {@link IllegalArgumentException}. */
public final class PoseCodec {
    /** This many poses always fit in a datagram. */
    public static final int POSES_IN_PART = 48;

    private static final int NUMBERS_IN_POSE = 4;
    private static final Pose ORIGIN = new Pose(0, new Position(0, 0), 0, false);

    private PoseCodec() {}

    /** Snapshots are alternately two and three frames apart, which makes ten a second. */
    public static boolean isSnapshotFrame(long frame) {
        return frame % 5 == 0 || frame % 5 == 2;
    }

    public static Wire.PoseList encode(List<Pose> poses) {
        var wire = Wire.PoseList.newBuilder();
        Pose previous = ORIGIN;
        for (Pose pose : poses) {
            wire.addPacked(pose.unitId() - previous.unitId())
                    .addPacked(pose.position().x() - previous.position().x())
                    .addPacked(pose.position().y() - previous.position().y())
                    .addPacked(2 * pose.facing() + (pose.moving() ? 1 : 0));
            previous = pose;
        }
        return wire.build();
    }

    public static List<Pose> decode(Wire.PoseList wire) {
        if (wire.getPackedCount() % NUMBERS_IN_POSE != 0) {
            throw new IllegalArgumentException("a list of poses that ends in the middle of one");
        }
        var poses = new ArrayList<Pose>(wire.getPackedCount() / NUMBERS_IN_POSE);
        Pose pose = ORIGIN;
        for (int index = 0; index < wire.getPackedCount(); index += NUMBERS_IN_POSE) {
            var position = new Position(
                    pose.position().x() + wire.getPacked(index + 1),
                    pose.position().y() + wire.getPacked(index + 2));
            int bearing = wire.getPacked(index + 3);
            pose = new Pose(pose.unitId() + wire.getPacked(index), position, bearing / 2, bearing % 2 != 0);
            poses.add(pose);
        }
        return poses;
    }
}
