package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.game.Names;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.server.saving.Conversions;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.saving.Mail;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A player's unit as the rules see it, and what only that player is to be told of it. Once the player has left the zone, it
 * sends changes after them as mail.
 */
final class Avatar extends Actor implements Player {
    private static final int FADE_FRAMES = 6;
    private static final int MAX_NOTICES_IN_FRAME = 1_000;
    private static final int MAX_NOTICE_LENGTH = 4_000;
    private static final int MAX_TITLE_LENGTH = 100;
    private static final int MAX_KEY_LENGTH = 100;

    /** What has changed since the player was last told. */
    enum Secret {
        ATTRIBUTES,
        ITEMS,
        COOLDOWNS,
        LEAVING
    }

    record Departure(Location to, long frame) {}

    final Set<Secret> untold = EnumSet.noneOf(Secret.class);

    /** For each action, the frame from which it is allowed again. */
    final Map<String, Long> cooldowns = new TreeMap<>();

    /** For the player's client. It follows the frame that shows what it speaks of. */
    final List<Wire.ServerMessage> mail = new ArrayList<>();

    /** Encoded {@link Mail} that has been taken in, and has not taken effect yet. */
    final List<String> inbox = new ArrayList<>();

    /** The number of the last message that has been taken in from the database. */
    long lastMessage;

    /** Empty for none. */
    String party = "";

    /** Whether more than its place and stamina has changed since it was last saved. */
    boolean isUnsaved;

    private @Nullable Departure departure;

    Avatar(Scene scene, Body body, Walker walker) {
        super(scene, body, walker);
    }

    void unpack(Traveller.Baggage baggage) {
        values.putAll(baggage.values());
        items.putAll(baggage.items());
        baggage.timers().forEach((name, frames) -> startTimer(name, frames));
        baggage.cooldowns().forEach((action, frames) -> cooldowns.put(action, scene().frame() + frames));
        inbox.addAll(baggage.inbox());
        lastMessage = baggage.lastMessage();
        restrain(baggage.frozen(), baggage.speed());
        scene().migration.restore(this, baggage.savedValues());
        applyPace();
    }

    Traveller.Baggage pack() {
        var waits = new TreeMap<>(cooldowns);
        waits.replaceAll((action, frame) -> frame - scene().frame());
        return new Traveller.Baggage(
                Map.copyOf(values),
                scene().migration.savedValuesOf(this),
                Map.copyOf(items),
                stopTimers(),
                waits,
                isFrozen(),
                ownSpeed(),
                List.copyOf(inbox),
                lastMessage);
    }

    @Nullable
    Departure departure() {
        return departure;
    }

    Map<String, Object> ownAttributes() {
        return valuesOf(attribute -> attribute.visibility() == Attribute.Visibility.OWNER);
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
        if (declared.visibility() == Attribute.Visibility.OWNER) {
            untold.add(Secret.ATTRIBUTES);
        }
    }

    @Override
    void markUnsaved() {
        isUnsaved = true;
    }

    private void forwardIfGone(Mail.Kind kind, String name, Object value) {
        if (isGone()) {
            scene().sendMail(name(), new Mail(kind, name, value.toString()));
        }
    }

    /** Carries out a change that another of this player's avatars has forwarded. */
    void apply(Mail change) {
        String name = change.name();
        String value = change.value();
        switch (change.kind()) {
            case GIVE ->
                give(scene().edition().data().renamed().items().getOrDefault(name, name), Integer.parseInt(value));
            case SET ->
                setConverted(attributeCalled(name), SavedData.decodeValue(value).orElseThrow());
            case ADD -> addConverted(attributeCalled(name), Integer.parseInt(value));
            case START_TIMER -> startTimer(name, scene().calendar.framesUntil(Long.parseLong(value)));
            case CANCEL_TIMER -> cancelTimer(name);
            case FREEZE -> setFrozen(Boolean.parseBoolean(value));
            case SPEED -> setSpeed(Double.parseDouble(value));
            case MOVE -> setOff(Location.decode(value).orElseThrow());
            case NOTICE -> sendNotice(name, value);
            case MESSAGE -> throw new IllegalArgumentException("A message is for the rules' handlers.");
        }
    }

    private Attribute<?> attributeCalled(String name) {
        Edition edition = scene().edition();
        return Optional.<Attribute<?>>ofNullable(edition.rules().attribute(name))
                .or(() -> Optional.ofNullable(
                                edition.data().renamed().attributes().get(name))
                        .map(edition.rules()::attribute))
                .orElseThrow(() -> new IllegalStateException("The attribute '" + name + "' is no longer declared."));
    }

    private <T> void setConverted(Attribute<T> attribute, Object value) {
        set(
                attribute,
                attribute
                        .type()
                        .cast(Conversions.lossless(value, attribute.type())
                                .orElseThrow(() -> new IllegalStateException(
                                        "The attribute '" + attribute + "' has another type now."))));
    }

    private void addConverted(Attribute<?> attribute, int amount) {
        setConverted(attribute, ((Number) get(attribute)).doubleValue() + amount);
    }

    @Override
    public <T> void set(Attribute<T> attribute, T value) {
        super.set(attribute, value);
        if (isGone()) {
            forwardIfGone(Mail.Kind.SET, attribute.name(), SavedData.encodeValue(value));
        }
    }

    /** The amount is forwarded, and not the sum, since the value may have changed elsewhere. */
    @Override
    public int add(Attribute<Integer> attribute, int amount) {
        int sum = Math.addExact(get(attribute), amount);
        super.set(attribute, sum);
        forwardIfGone(Mail.Kind.ADD, attribute.name(), amount);
        return sum;
    }

    @Override
    public void startTimer(String name, Duration delay) {
        super.startTimer(name, delay);
        if (isGone()) {
            forwardIfGone(
                    Mail.Kind.START_TIMER, name, scene().calendar.millisIn(delay.isNegative() ? 0 : Frames.in(delay)));
        }
    }

    @Override
    public void cancelTimer(String name) {
        super.cancelTimer(name);
        forwardIfGone(Mail.Kind.CANCEL_TIMER, name, "");
    }

    @Override
    public void setFrozen(boolean on) {
        super.setFrozen(on);
        forwardIfGone(Mail.Kind.FREEZE, "", on);
    }

    @Override
    public void setSpeed(double tiles) {
        super.setSpeed(tiles);
        forwardIfGone(Mail.Kind.SPEED, "", tiles);
    }

    @Override
    public void teleport(Point point) {
        if (obeys()) {
            super.teleport(point);
        } else {
            moveTo(scene().map(), point);
        }
    }

    @Override
    void giveWhenGone(String item, int count) {
        forwardIfGone(Mail.Kind.GIVE, item, count);
    }

    /** What one who has left still has cannot be known here. */
    @Override
    public boolean take(String item, int count) {
        return count(item) >= requireCount(count) && exists() && super.take(item, count);
    }

    @Override
    void store(String item, int count) {
        super.store(item, count);
        untold.add(Secret.ITEMS);
    }

    @Override
    public Optional<String> party() {
        scene().requireOwnThread();
        return Optional.of(party).filter(id -> !id.isEmpty());
    }

    @Override
    public void moveTo(String map) {
        setOff(map, null);
    }

    @Override
    public void moveTo(String map, Point point) {
        setOff(map, positionOf(point));
    }

    @Override
    public void moveToInstance(String map, String key) {
        Arguments.requireText(key, "An instance's key", MAX_KEY_LENGTH);
        if (key.isEmpty() || key.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("An instance's key cannot be empty, or have control characters.");
        }
        setOff(new Location(terrainCalled(map).name(), null, unit().facing(), key, 0));
    }

    void setOff(String map, @Nullable Position position) {
        String name = terrainCalled(map).name();
        // Within a private instance, a move to its own map stays there.
        setOff(new Location(
                name,
                position,
                unit().facing(),
                name.equals(scene().map()) ? scene().instanceKey().orElse("") : "",
                0));
    }

    private Terrain terrainCalled(String map) {
        Edition edition = scene().edition();
        return edition.terrain(Arguments.require(map, "A map's name"))
                .orElseThrow(() ->
                        new IllegalArgumentException("The game has no map '%s'. List it in \"maps\" in game.json; %s."
                                .formatted(map, Names.choices(edition.terrains().keySet()))));
    }

    private void setOff(Location to) {
        if (!obeys()) {
            forwardIfGone(Mail.Kind.MOVE, "", to.encode());
        } else if (departure == null
                && to.map().equals(scene().map())
                && to.key().equals(scene().instanceKey().orElse(""))) {
            Position position = to.position();
            teleport(pointOf(position != null ? position : scene().terrain().spawnPoint(scene().random())));
        } else {
            setOff(new Departure(to, departure == null ? scene().frame() + FADE_FRAMES : departure.frame()));
        }
    }

    void setOff(Departure planned) {
        Departure before = departure;
        checkpointWalker();
        transaction().onRollback(() -> departure = before);
        departure = planned;
        transaction().onCommit(() -> untold.add(Secret.LEAVING));
        applyPace();
        markUnsaved();
    }

    @Override
    public void tell(String text) {
        sendNotice("", text);
    }

    @Override
    public void showCard(String title, String text) {
        String line = Arguments.requireLine(title, "A card's title", MAX_TITLE_LENGTH);
        if (line.isEmpty()) {
            throw new IllegalArgumentException("A card needs a title.");
        }
        sendNotice(line, text);
    }

    private void sendNotice(String title, String text) {
        if (Arguments.require(text, "A text").length() > MAX_NOTICE_LENGTH) {
            throw new IllegalArgumentException(
                    "A line or a card may have up to %d characters, and this has %d. Shorten it."
                            .formatted(MAX_NOTICE_LENGTH, text.length()));
        }
        if (!obeys()) {
            forwardIfGone(Mail.Kind.NOTICE, title, text);
        } else if (mail.size() >= MAX_NOTICES_IN_FRAME) {
            throw new IllegalStateException(
                    "A player may get " + MAX_NOTICES_IN_FRAME + " lines and cards in one frame. Send fewer.");
        } else {
            transaction().onRollback(() -> mail.remove(mail.size() - 1));
            notice(title, text);
        }
    }

    /** For the engine's own lines, which count toward no limit. */
    void notice(String title, String text) {
        mail.add(Wire.ServerMessage.newBuilder()
                .setNotice(Wire.Notice.newBuilder().setTitle(title).setText(text))
                .build());
    }

    @Override
    public void remove() {
        throw new IllegalStateException("A player cannot be removed. Freeze it, or move it to another map.");
    }
}
