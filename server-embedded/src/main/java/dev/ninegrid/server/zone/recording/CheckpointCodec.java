package dev.ninegrid.server.zone.recording;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameFingerprint;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.area.Trigger;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.movement.Movable;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.state.ZonePersistence;
import dev.ninegrid.server.zone.state.ZoneSnapshotCodec;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a zone's whole state between two events, without changing it, and restores it.
 *
 * <p>A checkpoint has two layers. The migration snapshot holds all that a game can see, and fits any rules and any later
 * engine. The details hold the {@link Checkpointed} fields, such as what each body in a crowd was about to do. A
 * migration can do without them, but an exact repetition cannot.
 */
public final class CheckpointCodec {
    private final ZoneContext context;
    private final ZonePlayers players;
    private final ZoneSnapshotCodec snapshots;
    private final Object zone;
    private final FieldCodec fields = new FieldCodec();
    private final FieldCodec.ObjectCoder zoneFields;
    private final FieldCodec.ObjectCoder entityFields;
    private final Map<Integer, Entity> removedUnits = new HashMap<>();

    private enum MeshVersion {
        BARE,
        CURRENT,
        OUTDATED
    }

    /**
     * Creates the codec for one checkpoint.
     *
     * @param zone the object whose marked fields lead to those of all the zone's services
     */
    public CheckpointCodec(ZoneContext context, ZonePlayers players, ZonePersistence persistence, Object zone) {
        this.context = context;
        this.players = players;
        this.zone = zone;
        snapshots = new ZoneSnapshotCodec(persistence);
        fields.define(Movable.class, CheckpointCodec::writeUnit, this::readUnit);
        fields.define(PlayerEntity.class, (out, player) -> out.writeUInt32NoTag(player.id()), this::readPlayerEntity);
        fields.define(
                ZonePlayer.class,
                (out, player) -> out.writeUInt32NoTag(player.entity().id()),
                this::readPlayer);
        fields.define(ConnectionRef.class, this::writeConnection, this::readConnection);
        fields.define(
                Trigger.class,
                (out, trigger) -> out.writeSInt32NoTag(context.areas().numberOf(trigger)),
                in -> context.areas().withNumber(in.readSInt32()));
        fields.define(NavMesh.class, this::writeMesh, this::readMesh);
        fields.define(
                Wire.Act.class,
                (out, act) -> out.writeMessageNoTag(
                        StepEncoder.withoutStrayText(act, context.game().rules())),
                in -> Wire.Act.parseFrom(in.readBytes()));
        zoneFields = fields.rootOf(zone.getClass());
        entityFields = fields.rootOf(Entity.class);
    }

    /** Identifies a map's walls and size, on which recorded paths depend. */
    public static ByteString hashOf(ZoneMap map) {
        return ContentHash.of(ByteString.copyFrom(map.published().info().getFilesList().stream()
                .map(Wire.MapInfo.File::getSha256)
                .toList()));
    }

    public Tape.Checkpoint.Builder encode() {
        var checkpoint = Tape.Checkpoint.newBuilder()
                .setFrame(context.frame())
                .setMillis(context.clock().millisIn(0))
                .setFingerprint(GameFingerprint.of(context.game()))
                .setMap(context.map().name())
                .setMapHash(hashOf(context.map()))
                .setInstance(context.instance())
                .setKey(context.instanceKey())
                .setPendingAsync(context.asyncJobs().pending());
        var snapshotsOfPlayers = new HashMap<PlayerEntity, Nodes.ZoneState.Player>();
        for (ZonePlayer player : players.all()) {
            // The usual key is derived from a guest's session.
            snapshotsOfPlayers.put(
                    player.entity(),
                    player.snapshot().toBuilder()
                            .setKey(player.identity().name())
                            .build());
            checkpoint.addPlayers(StepEncoder.encode(player.identity()));
        }
        return checkpoint
                .setState(snapshots.encode(snapshotsOfPlayers).toByteString())
                .setLayout(fields.layout())
                .setDetails(encodeDetails());
    }

    private ByteString encodeDetails() {
        ByteString.Output bytes = ByteString.newOutput();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        context.obstacles().update();
        try {
            fields.write(out, zoneFields, zone);
            out.writeUInt32NoTag(context.entities().all().size());
            for (Entity entity : context.entities().all()) {
                out.writeUInt32NoTag(entity.id());
                out.writeBoolNoTag(entity.aoiEntry().isTeleported());
                fields.write(out, entityFields, entity);
            }
            out.flush();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteString();
    }

    /**
     * Fills an empty zone. Throws a runtime exception if the checkpoint is damaged.
     *
     * @param onPlayer restores the part of a player's state that their entity does not hold; its key is their name
     * @return false if the details were left out, since the map or the engine's fields are not those recorded
     */
    public boolean restore(Tape.Checkpoint checkpoint, BiConsumer<PlayerEntity, Nodes.ZoneState.Player> onPlayer) {
        try {
            Nodes.ZoneState state = Nodes.ZoneState.parseFrom(checkpoint.getState());
            snapshots.restore(state, onPlayer);
            boolean fits = checkpoint.getLayout().equals(fields.layout())
                    && checkpoint.getMapHash().equals(hashOf(context.map()))
                    && state.getEntitiesList().stream()
                            .allMatch(unit -> context.entities()
                                            .withId(unit.getOwn().getUnit().getId())
                                    != null);
            if (fits) {
                restoreDetails(checkpoint.getDetails().newCodedInput());
            }
            return fits;
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged.getMessage(), damaged);
        }
    }

    private void restoreDetails(CodedInputStream in) throws IOException {
        fields.read(in, zoneFields, zone);
        context.obstacles().dropMeshes();
        // These two change nothing, unless the game's data gives a kind another box or speed than it had.
        context.entities().all().forEach(context.obstacles()::invalidate);
        for (int left = in.readUInt32(); left > 0; left--) {
            Entity entity = Objects.requireNonNull(context.entities().withId(in.readUInt32()), "an unknown unit");
            if (in.readBool()) {
                context.aoi().markTeleported(entity.aoiEntry());
            }
            fields.read(in, entityFields, entity);
            entity.applySpeed();
        }
    }

    private static void writeUnit(CodedOutputStream out, Movable unit) throws IOException {
        out.writeUInt32NoTag(unit.unit().id());
        out.writeBytesNoTag(
                unit.isGone()
                        ? MoveCodec.encode(unit.unit(), unit.movement().movementState())
                                .build()
                                .toByteString()
                        : ByteString.EMPTY);
    }

    /** A follower may still refer to a unit that has been removed, and reacts to that in the next frame. */
    private @Nullable Entity readUnit(CodedInputStream in) throws IOException {
        int id = in.readUInt32();
        ByteString lastState = in.readBytes();
        if (lastState.isEmpty()) {
            return context.entities().withId(id);
        }
        Unit unit = MoveCodec.decodeUnit(Wire.Own.parseFrom(lastState));
        return removedUnits.computeIfAbsent(id, first -> {
            Entity entity = context.entities().putUnit(unit, new MovementAgent(0, 0));
            context.entities().remove(entity);
            return entity;
        });
    }

    private @Nullable PlayerEntity readPlayerEntity(CodedInputStream in) throws IOException {
        return context.entities().withId(in.readUInt32()) instanceof PlayerEntity player ? player : null;
    }

    private @Nullable ZonePlayer readPlayer(CodedInputStream in) throws IOException {
        int id = in.readUInt32();
        return players.all().stream()
                .filter(player -> player.entity().id() == id)
                .findAny()
                .orElse(null);
    }

    private void writeConnection(CodedOutputStream out, ConnectionRef connection) throws IOException {
        ZonePlayer player = players.withConnection(connection);
        out.writeUInt32NoTag(player == null ? 0 : player.entity().id());
    }

    private ConnectionRef readConnection(CodedInputStream in) throws IOException {
        ZonePlayer player = readPlayer(in);
        return player == null ? new ConnectionRef(new NoOpGateLink(), 0) : player.connection();
    }

    /** A mesh is kept only to tell whether the obstacles have changed since, so only that is written. */
    private void writeMesh(CodedOutputStream out, NavMesh mesh) throws IOException {
        int radius = context.game().data().radii().contains(mesh.radius()) ? mesh.radius() : 0;
        MeshVersion version = mesh.equals(context.map().navigation().mesh(radius))
                ? MeshVersion.BARE
                : mesh.equals(context.navigation().mesh(radius)) ? MeshVersion.CURRENT : MeshVersion.OUTDATED;
        out.writeUInt32NoTag(radius);
        out.writeStringNoTag(version.name());
    }

    private NavMesh readMesh(CodedInputStream in) throws IOException {
        int recorded = in.readUInt32();
        int radius = context.game().data().radii().contains(recorded) ? recorded : 0;
        NavMesh bare = context.map().navigation().mesh(radius);
        return switch (MeshVersion.valueOf(in.readString())) {
            case BARE -> bare;
            case CURRENT -> context.navigation().mesh(radius);
            case OUTDATED -> bare.with(new Bounds(0, 0, Position.PER_TILE, Position.PER_TILE));
        };
    }
}
