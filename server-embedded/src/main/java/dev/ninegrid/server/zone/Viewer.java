package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.Feed;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What one player has been told of their view, and what they are yet to be told. */
final class Viewer {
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
    private @Nullable Actor lender;

    Viewer(Wire.Sync wanted) {
        this.wanted = wanted;
    }

    int epoch() {
        return epoch;
    }

    void countEpochsFrom(int last) {
        epoch = last;
    }

    void refreshSoon() {
        wantsRefresh = true;
    }

    void refreshNow() {
        wantsRefresh = true;
        nextRefreshFrame = 0;
    }

    void debug(boolean everyFrame) {
        checksumEveryFrame = everyFrame;
    }

    boolean wantsChecksumEveryFrame() {
        return checksumEveryFrame;
    }

    void sync(Wire.Sync changed) {
        wantsRefresh |= changed.getStreams() != wanted.getStreams();
        wantsOwn |= changed.getPredict() && !wanted.getPredict();
        wanted = changed;
    }

    void borrow(@Nullable Actor other) {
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

    boolean takes(Feed feed) {
        return feed.isIn(streams);
    }

    /** Centres the view on the unit's cell, and returns the frame's header; null if there is no news. */
    Wire.@Nullable Frame follow(Avatar avatar, long frame) {
        if (lender != null && !lender.exists()) {
            borrow(null);
        }
        boolean borrowed = lender != null;
        Unit unit = Objects.requireNonNullElse(lender, avatar).unit();
        Walker walker = avatar.walker();
        Walker.News news = walker.takeNews();
        boolean tellsOwn = wantsOwn || news != Walker.News.NONE;
        Cell previous = centre;
        Cell cell = unit.cell();
        boolean refreshes = wantsRefresh && frame >= nextRefreshFrame;
        boolean moved = !cell.equals(previous);
        boolean tellsStamina = frame % FRAMES_BETWEEN_STAMINA == 0 && walker.stamina() != staminaTold;
        if (!refreshes && !moved && !tellsStamina && !tellsOwn && avatar.untold.isEmpty()) {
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
            header.setInput(MoveCodec.encode(walker.receipt()));
            if (!borrowed && (wanted.getPredict() || takes(Feed.STATE))) {
                header.setOwn(MoveCodec.encode(unit, walker.drive())
                        .setKnocked(news == Walker.News.KNOCKBACK)
                        .setRuled(news == Walker.News.RULES || news == Walker.News.TELEPORT)
                        .setPlaced(news == Walker.News.TELEPORT));
            }
            wantsOwn = false;
        }
        if (refreshes || tellsStamina) {
            staminaTold = walker.stamina();
            header.setStamina(staminaTold);
        }
        if (borrowed) {
            avatar.untold.clear();
        } else {
            tellSecrets(avatar, header, refreshes);
        }
        return header.build();
    }

    /** A new epoch empties them all at the client, so it brings each that is not empty. */
    private static void tellSecrets(Avatar avatar, Wire.Frame.Builder header, boolean newEpoch) {
        BiPredicate<Avatar.Secret, Boolean> isDue =
                (secret, empty) -> newEpoch ? !empty : avatar.untold.contains(secret);
        Map<String, Object> attributes =
                newEpoch || avatar.untold.contains(Avatar.Secret.ATTRIBUTES) ? avatar.ownAttributes() : Map.of();
        if (isDue.test(Avatar.Secret.ATTRIBUTES, attributes.isEmpty())) {
            header.getAttributesBuilder().putAllByName(AttributeCodec.encode(attributes));
        }
        if (isDue.test(Avatar.Secret.ITEMS, avatar.items.isEmpty())) {
            avatar.items.forEach(header.getItemsBuilder()::putByName);
        }
        if (isDue.test(Avatar.Secret.COOLDOWNS, avatar.cooldowns.isEmpty())) {
            header.getCooldownsBuilder().putAllByName(avatar.cooldowns);
        }
        header.setLeaving(avatar.departure() != null);
        avatar.untold.clear();
    }
}
