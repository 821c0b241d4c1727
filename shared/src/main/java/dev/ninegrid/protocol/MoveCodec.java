package dev.ninegrid.protocol;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.InputAck;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Unit;
import java.util.Map;
import java.util.Optional;

/** Converts to and from wire messages: inputs, and the state of a player's own unit that prediction needs. */
public final class MoveCodec {
    private MoveCodec() {}

    public static Wire.Input encode(Input input) {
        var wire = Wire.Input.newBuilder().setSequence(input.sequence()).setFrame(input.frame());
        Intent intent = input.intent();
        if (intent instanceof Intent.WalkTo walk) {
            wire.setWalkTo(WorldCodec.encode(walk.goal()));
        } else if (intent instanceof Intent.Steer steer) {
            wire.setSteer(steer.heading());
        } else if (intent instanceof Intent.Run run) {
            wire.setRun(run.on());
        } else if (intent instanceof Intent.Face face) {
            wire.setFace(face.facing());
        } else {
            wire.setHalt(true);
        }
        return wire.build();
    }

    /** Empty for a kind of input that only a newer client knows. Out-of-range numbers are made harmless. */
    public static Optional<Input> decode(Wire.Input wire) {
        Intent intent = switch (wire.getKindCase()) {
            case WALK_TO -> new Intent.WalkTo(WorldCodec.decodePosition(wire.getWalkTo()));
            case STEER -> new Intent.Steer(wire.getSteer());
            case HALT -> new Intent.Halt();
            case RUN -> new Intent.Run(wire.getRun());
            case FACE -> new Intent.Face(wire.getFace());
            case KIND_NOT_SET -> null;
        };
        return Optional.ofNullable(intent).map(known -> new Input(wire.getSequence(), wire.getFrame(), known));
    }

    public static Wire.InputResult encode(InputAck ack) {
        return Wire.InputResult.newBuilder()
                .setSequence(ack.sequence())
                .setPartial(ack.partial())
                .setRefused(ack.refused())
                .build();
    }

    public static InputAck decode(Wire.InputResult wire) {
        return new InputAck(wire.getSequence(), wire.getPartial(), wire.getRefused());
    }

    /** Leaves out the unit's attributes, because the client's view already has them. */
    public static Wire.Own.Builder encode(Unit unit, MovementState movementState) {
        return Wire.Own.newBuilder()
                .setUnit(WorldCodec.encode(unit.withAttributes(Map.of())))
                .setCell(WorldCodec.encode(unit.cell()))
                .addAllRoute(WorldCodec.pack(movementState.route()))
                .setHeading(movementState.heading())
                .setLease(movementState.lease())
                .setWantsToRun(movementState.wantsToRun())
                .setRunning(movementState.running())
                .setStamina(movementState.stamina())
                .setPace(WorldCodec.encodeSpeed(movementState.pace()))
                .setFrozen(movementState.frozen())
                .setPaused(movementState.paused());
    }

    public static Unit decodeUnit(Wire.Own wire) {
        return WorldCodec.decode(wire.getUnit(), WorldCodec.decodeCell(wire.getCell()));
    }

    public static MovementState decodeDrive(Wire.Own wire) {
        return new MovementState(
                WorldCodec.unpack(wire.getRouteList()),
                wire.getHeading(),
                wire.getLease(),
                wire.getWantsToRun(),
                wire.getRunning(),
                wire.getStamina(),
                WorldCodec.decodeSpeed(wire.getPace()),
                wire.getFrozen(),
                wire.getPaused());
    }
}
