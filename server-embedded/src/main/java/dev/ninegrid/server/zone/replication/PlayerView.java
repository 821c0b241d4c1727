package dev.ninegrid.server.zone.replication;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What one player has been told of their view, and what they are yet to be told. */
public final class PlayerView {
    /** Snapshots cost far more than blocks, so nobody can have them in every frame. */
    private static final int FRAMES_BETWEEN_REFRESHES = 10;

    private static final int FRAMES_BETWEEN_STAMINA = 5;

    private @Nullable Cell centre;
    private List<Cell> newCells = List.of();
    private int epoch;
    private long nextRefreshFrame;
    private boolean wantsRefresh = true;
    private Wire.Sync wanted;
    private Wire.Streams streams = Wire.Streams.FRAMES;
    private boolean wantsOwn;
    private int staminaTold;
    private boolean checksumEveryFrame;

    /** The unit whose view a debugger has taken in place of their own. */
    private @Nullable Entity lender;

    public PlayerView(Wire.Sync wanted) {
        this.wanted = wanted;
    }

    public int epoch() {
        return epoch;
    }

    public void countEpochsFrom(int last) {
        epoch = last;
    }

    public void refreshSoon() {
        wantsRefresh = true;
    }

    public void refreshNow() {
        wantsRefresh = true;
        nextRefreshFrame = 0;
    }

    public void debug(boolean everyFrame) {
        checksumEveryFrame = everyFrame;
    }

    boolean wantsChecksumEveryFrame() {
        return checksumEveryFrame;
    }

    public void sync(Wire.Sync changed) {
        wantsRefresh |= changed.getStreams() != wanted.getStreams();
        wantsOwn |= changed.getPredict() && !wanted.getPredict();
        wanted = changed;
    }

    public void borrow(@Nullable Entity other) {
        if (!Objects.equals(other, lender)) {
            lender = other;
            refreshNow();
        }
    }

    /** As of the last {@link #follow}. */
    Cell centre() {
        return Objects.requireNonNull(centre);
    }

    /** Those that need a snapshot. */
    List<Cell> takeNewCells() {
        List<Cell> taken = newCells;
        newCells = List.of();
        return taken;
    }

    boolean takes(SyncStream feed) {
        return feed.isIn(streams);
    }

    /** Centres the view on the unit's cell, and returns the frame's header; null if there is no news. */
    Wire.@Nullable Frame follow(PlayerEntity playerEntity, long frame) {
        if (lender != null && !lender.exists()) {
            borrow(null);
        }
        boolean borrowed = lender != null;
        Unit unit = Objects.requireNonNullElse(lender, playerEntity).unit();
        MovementAgent movement = playerEntity.movement();
        MovementAgent.CorrectionCause news = movement.takeNews();
        boolean tellsOwn = wantsOwn || news != MovementAgent.CorrectionCause.NONE;
        Cell previous = centre;
        Cell cell = unit.cell();
        boolean refreshes = wantsRefresh && frame >= nextRefreshFrame;
        boolean moved = !cell.equals(previous);
        boolean tellsStamina = frame % FRAMES_BETWEEN_STAMINA == 0 && movement.stamina() != staminaTold;
        if (!refreshes && !moved && !tellsStamina && !tellsOwn && playerEntity.untold.isEmpty()) {
            return null;
        }
        var header = Wire.Frame.newBuilder();
        if (refreshes) {
            streams = wanted.getStreams() == Wire.Streams.UNRECOGNIZED ? Wire.Streams.FRAMES : wanted.getStreams();
            header.getEpochBuilder()
                    .setNumber(++epoch)
                    .setUnit(unit.id())
                    .setStreams(streams)
                    .setBorrowed(borrowed);
            wantsRefresh = false;
            nextRefreshFrame = frame + FRAMES_BETWEEN_REFRESHES;
        }
        if (refreshes || moved) {
            header.setCentre(WorldCodec.encode(cell));
            centre = cell;
            List<Cell> kept = refreshes || previous == null ? List.of() : previous.view();
            newCells = new ArrayList<>(cell.view());
            newCells.removeAll(kept);
        }
        if (refreshes || tellsOwn) {
            header.setInput(MoveCodec.encode(movement.ack()));
            if (!borrowed && (wanted.getPredict() || takes(SyncStream.STATE))) {
                header.setOwn(MoveCodec.encode(unit, movement.movementState())
                        .setKnocked(news == MovementAgent.CorrectionCause.KNOCKBACK)
                        .setRuled(news == MovementAgent.CorrectionCause.RULES
                                || news == MovementAgent.CorrectionCause.TELEPORT)
                        .setPlaced(news == MovementAgent.CorrectionCause.TELEPORT));
            }
            wantsOwn = false;
        }
        if (refreshes || tellsStamina) {
            staminaTold = movement.stamina();
            header.setStamina(staminaTold);
        }
        if (borrowed) {
            playerEntity.untold.clear();
        } else {
            tellSecrets(playerEntity, header, refreshes);
        }
        return header.build();
    }

    /** A new epoch empties them all at the client, so it brings each that is not empty. */
    private static void tellSecrets(PlayerEntity playerEntity, Wire.Frame.Builder header, boolean newEpoch) {
        BiPredicate<PlayerEntity.PrivateChange, Boolean> isDue =
                (secret, empty) -> newEpoch ? !empty : playerEntity.untold.contains(secret);
        Map<String, Object> attributes = newEpoch || playerEntity.untold.contains(PlayerEntity.PrivateChange.ATTRIBUTES)
                ? playerEntity.ownAttributes()
                : Map.of();
        if (isDue.test(PlayerEntity.PrivateChange.ATTRIBUTES, attributes.isEmpty())) {
            header.getAttributesBuilder().putAllByName(AttributeCodec.encode(attributes));
        }
        if (isDue.test(PlayerEntity.PrivateChange.ITEMS, playerEntity.items.isEmpty())) {
            playerEntity.items.forEach(header.getItemsBuilder()::putByName);
        }
        if (isDue.test(PlayerEntity.PrivateChange.COOLDOWNS, playerEntity.cooldowns.isEmpty())) {
            header.getCooldownsBuilder().putAllByName(playerEntity.cooldowns);
        }
        header.setLeaving(playerEntity.departure() != null);
        playerEntity.untold.clear();
    }
}
