package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ValueConversions;
import dev.ninegrid.server.zone.aoi.AoiEntry;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.FrameRate;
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
public final class PlayerEntity extends Entity implements Player {
    private static final int FADE_FRAMES = 6;
    private static final int MAX_NOTICES_IN_FRAME = 1_000;
    private static final int MAX_NOTICE_LENGTH = 4_000;
    private static final int MAX_TITLE_LENGTH = 100;
    private static final int MAX_KEY_LENGTH = 100;

    /** What has changed since the player was last told. */
    public enum PrivateChange {
        ATTRIBUTES,
        ITEMS,
        COOLDOWNS,
        LEAVING
    }

    public record Departure(PlayerLocation to, long frame) {}

    public final Set<PrivateChange> untold = EnumSet.noneOf(PrivateChange.class);

    /** For each action, the frame from which it is allowed again. */
    public final Map<String, Long> cooldowns = new TreeMap<>();

    /** For the player's client. It follows the frame that shows what it speaks of. */
    public final List<Wire.ServerMessage> mail = new ArrayList<>();

    /** Encoded {@link PlayerMail} that has been taken in, and has not taken effect yet. */
    public final List<String> inbox = new ArrayList<>();

    /** The number of the last message that has been taken in from the database. */
    public long lastMessage;

    /** Empty for none. */
    public String party = "";

    /** Whether more than its place and stamina has changed since it was last saved. */
    public boolean isUnsaved;

    private @Nullable Departure departure;

    public PlayerEntity(ZoneContext context, AoiEntry entry, MovementAgent movement) {
        super(context, entry, movement);
    }

    public void unpack(PlayerTransfer.CarriedState carried) {
        values.putAll(carried.values());
        items.putAll(carried.items());
        carried.timers().forEach((name, frames) -> startTimer(name, frames));
        carried.cooldowns()
                .forEach((action, frames) -> cooldowns.put(action, context().frame() + frames));
        inbox.addAll(carried.inbox());
        lastMessage = carried.lastMessage();
        restrain(carried.frozen(), carried.speed());
        context().migration.restore(this, carried.savedValues());
        applyPace();
    }

    public PlayerTransfer.CarriedState pack() {
        var waits = new TreeMap<>(cooldowns);
        waits.replaceAll((action, frame) -> frame - context().frame());
        return new PlayerTransfer.CarriedState(
                Map.copyOf(values),
                context().migration.savedValuesOf(this),
                Map.copyOf(items),
                stopTimers(),
                waits,
                isFrozen(),
                ownSpeed(),
                List.copyOf(inbox),
                lastMessage);
    }

    public @Nullable Departure departure() {
        return departure;
    }

    public Map<String, Object> ownAttributes() {
        return valuesOf(attribute -> attribute.visibility() == Attribute.Visibility.OWNER);
    }

    @Override
    boolean isHeldStill() {
        return super.isHeldStill() || departure != null;
    }

    @Override
    public void publish() {
        super.publish();
        untold.add(PrivateChange.ATTRIBUTES);
    }

    @Override
    void changed(Attribute<?> declared, Object value) {
        super.changed(declared, value);
        if (declared.visibility() == Attribute.Visibility.OWNER) {
            untold.add(PrivateChange.ATTRIBUTES);
        }
    }

    @Override
    public void markUnsaved() {
        isUnsaved = true;
    }

    private void forwardIfGone(PlayerMail.MailKind kind, String name, Object value) {
        if (isGone()) {
            context().sendMail(name(), new PlayerMail(kind, name, value.toString()));
        }
    }

    /** Carries out a change that another of this player's avatars has forwarded. */
    public void apply(PlayerMail change) {
        String name = change.name();
        String value = change.value();
        switch (change.kind()) {
            case GIVE ->
                give(
                        context().gameVersion().data().renamed().items().getOrDefault(name, name),
                        Integer.parseInt(value));
            case SET ->
                setConverted(attributeCalled(name), SavedData.decodeValue(value).orElseThrow());
            case ADD -> addConverted(attributeCalled(name), Integer.parseInt(value));
            case START_TIMER -> startTimer(name, context().calendar.framesUntil(Long.parseLong(value)));
            case CANCEL_TIMER -> cancelTimer(name);
            case FREEZE -> setFrozen(Boolean.parseBoolean(value));
            case SPEED -> setSpeed(Double.parseDouble(value));
            case MOVE -> setOff(PlayerLocation.decode(value).orElseThrow());
            case NOTICE -> sendNotice(name, value);
            case MESSAGE -> throw new IllegalArgumentException("A message is for the rules' handlers.");
        }
    }

    private Attribute<?> attributeCalled(String name) {
        GameVersion gameVersion = context().gameVersion();
        return Optional.<Attribute<?>>ofNullable(gameVersion.rules().attribute(name))
                .or(() -> Optional.ofNullable(
                                gameVersion.data().renamed().attributes().get(name))
                        .map(gameVersion.rules()::attribute))
                .orElseThrow(() -> new IllegalStateException("The attribute '" + name + "' is no longer declared."));
    }

    private <T> void setConverted(Attribute<T> attribute, Object value) {
        set(
                attribute,
                attribute
                        .type()
                        .cast(ValueConversions.lossless(value, attribute.type())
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
            forwardIfGone(PlayerMail.MailKind.SET, attribute.name(), SavedData.encodeValue(value));
        }
    }

    /** The amount is forwarded, and not the sum, since the value may have changed elsewhere. */
    @Override
    public int add(Attribute<Integer> attribute, int amount) {
        int sum = Math.addExact(get(attribute), amount);
        super.set(attribute, sum);
        forwardIfGone(PlayerMail.MailKind.ADD, attribute.name(), amount);
        return sum;
    }

    @Override
    public void startTimer(String name, Duration delay) {
        super.startTimer(name, delay);
        if (isGone()) {
            forwardIfGone(
                    PlayerMail.MailKind.START_TIMER,
                    name,
                    context().calendar.millisIn(delay.isNegative() ? 0 : FrameRate.framesIn(delay)));
        }
    }

    @Override
    public void cancelTimer(String name) {
        super.cancelTimer(name);
        forwardIfGone(PlayerMail.MailKind.CANCEL_TIMER, name, "");
    }

    @Override
    public void setFrozen(boolean on) {
        super.setFrozen(on);
        forwardIfGone(PlayerMail.MailKind.FREEZE, "", on);
    }

    @Override
    public void setSpeed(double tiles) {
        super.setSpeed(tiles);
        forwardIfGone(PlayerMail.MailKind.SPEED, "", tiles);
    }

    @Override
    public void teleport(Point point) {
        if (obeys()) {
            super.teleport(point);
        } else {
            moveTo(context().map(), point);
        }
    }

    @Override
    void giveWhenGone(String item, int count) {
        forwardIfGone(PlayerMail.MailKind.GIVE, item, count);
    }

    /** What one who has left still has cannot be known here. */
    @Override
    public boolean take(String item, int count) {
        return count(item) >= requireCount(count) && exists() && super.take(item, count);
    }

    @Override
    void store(String item, int count) {
        super.store(item, count);
        untold.add(PrivateChange.ITEMS);
    }

    @Override
    public Optional<String> party() {
        context().requireOwnThread();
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
        ApiArguments.requireText(key, "An instance's key", MAX_KEY_LENGTH);
        if (key.isEmpty() || key.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("An instance's key cannot be empty, or have control characters.");
        }
        setOff(new PlayerLocation(terrainCalled(map).name(), null, unit().facing(), key, 0));
    }

    public void setOff(String map, @Nullable Position position) {
        String name = terrainCalled(map).name();
        // Within a private instance, a move to its own map stays there.
        setOff(new PlayerLocation(
                name,
                position,
                unit().facing(),
                name.equals(context().map()) ? context().instanceKey().orElse("") : "",
                0));
    }

    private ZoneMap terrainCalled(String map) {
        GameVersion gameVersion = context().gameVersion();
        return gameVersion
                .map(ApiArguments.require(map, "A map's name"))
                .orElseThrow(() ->
                        new IllegalArgumentException("The game has no map '%s'. List it in \"maps\" in game.json; %s."
                                .formatted(
                                        map,
                                        GameNames.choices(gameVersion.maps().keySet()))));
    }

    private void setOff(PlayerLocation to) {
        if (!obeys()) {
            forwardIfGone(PlayerMail.MailKind.MOVE, "", to.encode());
        } else if (departure == null
                && to.map().equals(context().map())
                && to.key().equals(context().instanceKey().orElse(""))) {
            Position position = to.position();
            teleport(pointOf(
                    position != null
                            ? position
                            : context().zoneMap().spawnPoint(context().random())));
        } else {
            setOff(new Departure(to, departure == null ? context().frame() + FADE_FRAMES : departure.frame()));
        }
    }

    public void setOff(Departure planned) {
        Departure before = departure;
        checkpointWalker();
        transaction().onRollback(() -> departure = before);
        departure = planned;
        transaction().onCommit(() -> untold.add(PrivateChange.LEAVING));
        applyPace();
        markUnsaved();
    }

    @Override
    public void tell(String text) {
        sendNotice("", text);
    }

    @Override
    public void showCard(String title, String text) {
        String line = ApiArguments.requireLine(title, "A card's title", MAX_TITLE_LENGTH);
        if (line.isEmpty()) {
            throw new IllegalArgumentException("A card needs a title.");
        }
        sendNotice(line, text);
    }

    private void sendNotice(String title, String text) {
        if (ApiArguments.require(text, "A text").length() > MAX_NOTICE_LENGTH) {
            throw new IllegalArgumentException(
                    "A line or a card may have up to %d characters, and this has %d. Shorten it."
                            .formatted(MAX_NOTICE_LENGTH, text.length()));
        }
        if (!obeys()) {
            forwardIfGone(PlayerMail.MailKind.NOTICE, title, text);
        } else if (mail.size() >= MAX_NOTICES_IN_FRAME) {
            throw new IllegalStateException(
                    "A player may get " + MAX_NOTICES_IN_FRAME + " lines and cards in one frame. Send fewer.");
        } else {
            transaction().onRollback(() -> mail.remove(mail.size() - 1));
            notice(title, text);
        }
    }

    /** For the engine's own lines, which count toward no limit. */
    public void notice(String title, String text) {
        mail.add(Wire.ServerMessage.newBuilder()
                .setNotice(Wire.Notice.newBuilder().setTitle(title).setText(text))
                .build());
    }

    @Override
    public void remove() {
        throw new IllegalStateException("A player cannot be removed. Freeze it, or move it to another map.");
    }
}
