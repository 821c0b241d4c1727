package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.game.Names;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A player's unit as the rules see it, and what only that player is to be told of it. */
final class Avatar extends Actor implements Player {
    private static final int FADE_FRAMES = 6;
    private static final int MAX_COUNT = 999_999_999;
    private static final int MAX_NOTICES_IN_FRAME = 100;
    private static final int MAX_NOTICE_LENGTH = 4_000;

    /** What has changed since the player was last told. */
    enum Secret {
        ATTRIBUTES,
        ITEMS,
        COOLDOWNS,
        LEAVING
    }

    record Departure(String map, @Nullable Position position, long frame) {}

    final Set<Secret> untold = EnumSet.noneOf(Secret.class);
    final Map<String, Integer> items = new TreeMap<>();

    /** For each action, the frame from which it is allowed again. */
    final Map<String, Long> cooldowns = new TreeMap<>();

    /** It follows the frame that shows what it speaks of. */
    final List<Wire.ServerMessage> mail = new ArrayList<>();

    /** Whether its items or saved attributes have changed since it was last saved. */
    boolean hasDealt;

    private @Nullable Departure departure;

    Avatar(Scene scene, Body body, Walker walker) {
        super(scene, body, walker);
    }

    void unpack(Traveller.Baggage baggage) {
        values.putAll(baggage.values());
        items.putAll(baggage.items());
        baggage.timers().forEach((name, frames) -> startTimer(name, frames));
        baggage.cooldowns().forEach((action, frames) -> cooldowns.put(action, scene().frame() + frames));
        restrain(baggage.frozen(), baggage.speed());
        applyPace();
        publish();
    }

    Traveller.Baggage pack() {
        var waits = new TreeMap<>(cooldowns);
        waits.replaceAll((action, frame) -> frame - scene().frame());
        return new Traveller.Baggage(
                Map.copyOf(values), Map.copyOf(items), stopTimers(), waits, isFrozen(), ownSpeed());
    }

    @Nullable
    Departure departure() {
        return departure;
    }

    Map<String, Object> ownAttributes() {
        return scene().edition()
                .rules()
                .select(values, attribute -> attribute.visibility() == Attribute.Visibility.OWNER);
    }

    @Override
    boolean isHeldStill() {
        return super.isHeldStill() || departure != null;
    }

    @Override
    void publish() {
        super.publish();
        untold.add(Secret.ATTRIBUTES);
    }

    @Override
    void changed(Attribute<?> declared, Object value) {
        super.changed(declared, value);
        hasDealt |= declared.isSaved();
        if (declared.visibility() == Attribute.Visibility.OWNER) {
            untold.add(Secret.ATTRIBUTES);
        }
    }

    @Override
    public void moveTo(String map) {
        setOff(map, null);
    }

    @Override
    public void moveTo(String map, Point point) {
        setOff(map, positionOf(point));
    }

    void setOff(String map, @Nullable Position position) {
        Edition edition = scene().edition();
        Terrain there = edition.terrain(Arguments.require(map, "A map's name"))
                .orElseThrow(() ->
                        new IllegalArgumentException("The game has no map '%s'. List it in \"maps\" in game.json; %s."
                                .formatted(map, Names.choices(edition.terrains().keySet()))));
        if (!obeys()) {
            return;
        }
        if (departure == null && there.name().equals(scene().map())) {
            teleport(pointOf(position != null ? position : there.spawnPoint(scene().random())));
        } else {
            setOff(new Departure(
                    there.name(), position, departure == null ? scene().frame() + FADE_FRAMES : departure.frame()));
        }
    }

    void setOff(Departure planned) {
        departure = planned;
        untold.add(Secret.LEAVING);
        applyPace();
    }

    @Override
    public void tell(String text) {
        post("", text);
    }

    @Override
    public void showCard(String title, String text) {
        if (PlayerText.clean(Arguments.require(title, "A card's title")).isEmpty()) {
            throw new IllegalArgumentException("A card needs a title.");
        }
        post(title, text);
    }

    private void post(String title, String text) {
        Arguments.require(text, "A text");
        if (obeys() && mail.size() < MAX_NOTICES_IN_FRAME) {
            mail.add(Wire.ServerMessage.newBuilder()
                    .setNotice(Wire.Notice.newBuilder()
                            .setTitle(PlayerText.excerpt(title))
                            .setText(StringUtils.abbreviate(text, MAX_NOTICE_LENGTH)))
                    .build());
        }
    }

    @Override
    public int count(String item) {
        scene().requireOwnThread();
        Scene.entryOf(scene().edition().data().items(), "items", item);
        return items.getOrDefault(item, 0);
    }

    @Override
    public void give(String item, int count) {
        store(item, (int) Math.min(MAX_COUNT, (long) count(item) + requireCount(count)));
    }

    @Override
    public boolean take(String item, int count) {
        return count(item) >= requireCount(count) && store(item, count(item) - count);
    }

    private static int requireCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("A count of items cannot be " + count + ". Give 0 or more.");
        }
        return count;
    }

    private boolean store(String item, int count) {
        if (obeys()) {
            items.compute(item, (same, before) -> count == 0 ? null : count);
            untold.add(Secret.ITEMS);
            hasDealt = true;
        }
        return obeys();
    }

    @Override
    public void remove() {
        throw new IllegalStateException("A player cannot be removed. Freeze it, or move it to another map.");
    }
}
