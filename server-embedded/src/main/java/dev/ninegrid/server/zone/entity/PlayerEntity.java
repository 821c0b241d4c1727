package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.saving.ValueConversions;
import dev.ninegrid.server.zone.aoi.AoiEntry;
import dev.ninegrid.server.zone.aoi.VisibilityGroup;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.server.zone.mail.PlayerInbox;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Implements the API's {@link Player}, and collects what only that player's client is to be told.
 *
 * <p>The rules may still hold this object after the player has left the zone. It then forwards their changes as
 * {@link PlayerMail}, which the player's next entity {@linkplain #applyForwarded applies}.
 */
public final class PlayerEntity extends Entity implements Player {
    private static final int FADE_FRAMES = 6;
    private static final int MAX_NOTICES_IN_FRAME = 1_000;
    private static final int MAX_NOTICE_LENGTH = 4_000;
    private static final int MAX_TITLE_LENGTH = 100;
    private static final int MAX_KEY_LENGTH = 100;

    private final Set<PrivateChange> privateChanges = EnumSet.noneOf(PrivateChange.class);
    private final List<Wire.ServerMessage> queuedMessages = new ArrayList<>();
    private final Map<String, Long> cooldowns = new TreeMap<>();
    private final PlayerInbox inbox = new PlayerInbox();
    private final Inventory storage = new Inventory(this, ValueKey::storedItem);
    // Each frame checks these for every player, and they spare it a cache miss for each of the two collections.
    private boolean hasPrivateChanges;
    private boolean mayHaveQueuedMessages;

    private String party = "";
    private boolean hasAccount;
    private boolean unsaved;
    private boolean questsAreStale;
    private @Nullable Departure departure;

    /** A part of the player's private state that has changed since their client was last told. */
    public enum PrivateChange {
        ATTRIBUTES,
        ITEMS,
        COOLDOWNS,
        LEAVING
    }

    /** A pending move to another zone. The player fades out until the frame. */
    public record Departure(PlayerLocation to, long frame) {}

    PlayerEntity(ZoneContext context, AoiEntry aoiEntry, MovementAgent movement) {
        super(context, aoiEntry, movement);
    }

    // For the engine

    public void markPrivateChange(PrivateChange change) {
        privateChanges.add(change);
        hasPrivateChanges = true;
    }

    public boolean hasPrivateChange(PrivateChange change) {
        return privateChanges.contains(change);
    }

    public boolean hasPrivateChanges() {
        return hasPrivateChanges;
    }

    public void clearPrivateChanges() {
        privateChanges.clear();
        hasPrivateChanges = false;
    }

    /** Queues a message for the client. It is sent after the next frame, which shows what the message is about. */
    public void queueMessage(Wire.ServerMessage message) {
        queuedMessages.add(message);
        mayHaveQueuedMessages = true;
    }

    /** Queues a line, or a card if it has a title, without the API's limits. */
    public void queueNotice(UserMessage text) {
        context.transaction().onRollback(() -> queuedMessages.remove(queuedMessages.size() - 1));
        queueMessage(Wire.ServerMessage.newBuilder()
                .setNotice(UserMessageCodec.notice(text, false))
                .build());
    }

    public boolean hasQueuedMessages() {
        return mayHaveQueuedMessages && !queuedMessages.isEmpty();
    }

    public void flushMessages(Consumer<Wire.ServerMessage> client) {
        queuedMessages.forEach(client);
        queuedMessages.clear();
        mayHaveQueuedMessages = false;
    }

    public void dropQueuedAnswers() {
        queuedMessages.removeIf(Wire.ServerMessage::hasAnswer);
    }

    /** A read-only view that gives, for each action, the frame from which it is allowed again. */
    public Map<String, Long> cooldowns() {
        return Collections.unmodifiableMap(cooldowns);
    }

    /** Zero or less if the action is ready. */
    public long cooldownLeft(String action) {
        return cooldowns.getOrDefault(action, 0L) - context.frame();
    }

    public void startCooldown(String action, long frames) {
        loadCooldown(action, context.frame() + frames);
        markUnsaved();
        markPrivateChange(PrivateChange.COOLDOWNS);
    }

    public void loadCooldown(String action, long readyFrame) {
        cooldowns.put(action, readyFrame);
        touch();
    }

    public InteractionService interactions() {
        context.requireOwnThread();
        return context.interactions();
    }

    public PlayerInbox inbox() {
        return inbox;
    }

    public Inventory storage() {
        return storage;
    }

    /** The id is empty for no party. */
    public void setParty(String id) {
        party = id;
        setAudience(id.isEmpty() ? new VisibilityGroup.Alone(id()) : new VisibilityGroup.Party(id));
    }

    public void setHasAccount(boolean hasAccount) {
        this.hasAccount = hasAccount;
    }

    /** Null unless the player is fading out to another zone. */
    public @Nullable Departure departure() {
        return departure;
    }

    /** Holds the player still until the departure's frame, when the zone transfers them. */
    public void depart(Departure planned) {
        Departure before = departure;
        checkpointMovement();
        context.transaction().onRollback(() -> departure = before);
        departure = planned;
        context.transaction().onCommit(() -> markPrivateChange(PrivateChange.LEAVING));
        applySpeed();
        markUnsaved();
    }

    /** Whether anything besides position and stamina has changed since the player was last saved. */
    public boolean isUnsaved() {
        return unsaved;
    }

    @Override
    public void markUnsaved() {
        unsaved = true;
    }

    public void markSaved() {
        unsaved = false;
    }

    /** Whether an attribute or an item has changed since the player's quests were last derived. */
    public boolean areQuestsStale() {
        return questsAreStale;
    }

    public void markQuestsFresh() {
        questsAreStale = false;
    }

    @Override
    boolean isImmobile() {
        return super.isImmobile() || departure != null;
    }

    @Override
    public void publishAttributes() {
        super.publishAttributes();
        questsAreStale = true;
        markPrivateChange(PrivateChange.ATTRIBUTES);
    }

    @Override
    void attributeChanged(Attribute<?> declared, Object value) {
        super.attributeChanged(declared, value);
        questsAreStale = true;
        if (declared.visibility() == Attribute.Visibility.OWNER) {
            markPrivateChange(PrivateChange.ATTRIBUTES);
        }
    }

    @Override
    void setCount(String item, int count) {
        super.setCount(item, count);
        questsAreStale = true;
        markPrivateChange(PrivateChange.ITEMS);
    }

    // Forwarded changes

    private void forwardIfGone(PlayerMail.MailKind kind, String name, Object value) {
        if (isGone()) {
            context.sendMail(name(), new PlayerMail(kind, name, value.toString()));
        }
    }

    /**
     * Applies a change that was made to one of this player's earlier entities. Call it as a handler, since it may
     * throw.
     */
    public void applyForwarded(PlayerMail change) {
        String name = change.name();
        String value = change.value();
        switch (change.kind()) {
            case GIVE ->
                give(context.game().data().renamed().items().getOrDefault(name, name), Integer.parseInt(value));
            case SET ->
                setConverted(attributeCalled(name), SavedData.decodeValue(value).orElseThrow());
            case ADD -> addConverted(attributeCalled(name), Integer.parseInt(value));
            case START_TIMER -> scheduleTimer(name, context.clock().framesUntil(Long.parseLong(value)));
            case CANCEL_TIMER -> cancelTimer(name);
            case FREEZE -> setFrozen(Boolean.parseBoolean(value));
            case SPEED -> setSpeed(Double.parseDouble(value));
            case MOVE -> travelTo(PlayerLocation.decode(value).orElseThrow());
            case NOTICE -> sendNotice(name, value);
            case MESSAGE -> throw new IllegalArgumentException("A message is for the rules' handlers.");
        }
    }

    private Attribute<?> attributeCalled(String name) {
        GameVersion game = context.game();
        return Optional.<Attribute<?>>ofNullable(game.rules().attribute(name))
                .or(() -> Optional.ofNullable(game.data().renamed().attributes().get(name))
                        .map(game.rules()::attribute))
                .orElseThrow(() -> new IllegalStateException("The attribute '" + name + "' is no longer declared."));
    }

    private <T> void setConverted(Attribute<T> attribute, Object value) {
        Object converted = ValueConversions.lossless(value, attribute.type())
                .orElseThrow(
                        () -> new IllegalStateException("The attribute '" + attribute + "' has another type now."));
        set(attribute, attribute.type().cast(converted));
    }

    private void addConverted(Attribute<?> attribute, int amount) {
        setConverted(attribute, ((Number) get(attribute)).doubleValue() + amount);
    }

    // The API

    @Override
    public <T> void set(Attribute<T> attribute, T value) {
        super.set(attribute, value);
        if (isGone()) {
            forwardIfGone(PlayerMail.MailKind.SET, attribute.name(), SavedData.encodeValue(value));
        }
    }

    /** Forwards the amount and not the sum, since the value may have changed in another zone. */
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
                    context.clock().millisIn(delay.isNegative() ? 0 : FrameRate.framesIn(delay)));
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
        if (acceptsOrders()) {
            super.teleport(point);
        } else {
            moveTo(context.map().name(), point);
        }
    }

    @Override
    void giveWhenGone(String item, int count) {
        forwardIfGone(PlayerMail.MailKind.GIVE, item, count);
    }

    /** Takes nothing from a player who has left, since this zone cannot know what they still hold. */
    @Override
    public boolean take(String item, int count) {
        return count(item) >= ApiArguments.requireItemCount(count) && exists() && super.take(item, count);
    }

    @Override
    public boolean hasAccount() {
        context.requireOwnThread();
        return hasAccount;
    }

    @Override
    public Map<String, Integer> storedItems() {
        return storage.declaredItems();
    }

    @Override
    public Optional<String> party() {
        context.requireOwnThread();
        return Optional.of(party).filter(id -> !id.isEmpty());
    }

    @Override
    public void moveTo(String map) {
        travelTo(map, null);
    }

    @Override
    public void moveTo(String map, Point point) {
        travelTo(map, ApiPoints.toPosition(point));
    }

    @Override
    public void moveToInstance(String map, String key) {
        ApiArguments.requireText(key, "An instance's key", MAX_KEY_LENGTH);
        if (key.isEmpty() || key.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("An instance's key cannot be empty, or have control characters.");
        }
        travelTo(new PlayerLocation(requireMap(map).name(), null, unit().facing(), key, 0));
    }

    /** A null position stands for the map's spawn area. */
    void travelTo(String map, @Nullable Position position) {
        String name = requireMap(map).name();
        // Inside a private instance, a move to the same map stays in that instance.
        String key = name.equals(context.map().name()) ? context.instanceKey() : "";
        travelTo(new PlayerLocation(name, position, unit().facing(), key, 0));
    }

    private void travelTo(PlayerLocation to) {
        if (!acceptsOrders()) {
            forwardIfGone(PlayerMail.MailKind.MOVE, "", to.encode());
        } else if (departure == null
                && to.map().equals(context.map().name())
                && to.key().equals(context.instanceKey())) {
            Position position = to.position();
            teleport(ApiPoints.toPoint(
                    position != null ? position : context.map().spawnPoint(context.random())));
        } else {
            depart(new Departure(to, departure == null ? context.frame() + FADE_FRAMES : departure.frame()));
        }
    }

    private ZoneMap requireMap(String map) {
        GameVersion game = context.game();
        return game.map(ApiArguments.require(map, "A map's name"))
                .orElseThrow(() ->
                        new IllegalArgumentException("The game has no map '%s'. List it in \"maps\" in game.json; %s."
                                .formatted(map, GameNames.choices(game.maps().keySet()))));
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

    @Override
    public void ask(Dialog dialog) {
        interactions().ask(this, ApiArguments.require(dialog, "A dialog"));
    }

    @Override
    public void closeDialog() {
        interactions().closeDialog(this);
    }

    @Override
    public void openShop(Unit keeper, String shop) {
        interactions().openShop(this, keeper, shop);
    }

    @Override
    public void openContainer(Unit container) {
        interactions().openContainer(this, container);
    }

    @Override
    public void openStorage(Unit at) {
        interactions().openStorage(this, at);
    }

    private void sendNotice(String title, String text) {
        if (ApiArguments.require(text, "A text").length() > MAX_NOTICE_LENGTH) {
            throw new IllegalArgumentException(
                    "A line or a card may have up to %d characters, and this has %d. Shorten it."
                            .formatted(MAX_NOTICE_LENGTH, text.length()));
        }
        if (!acceptsOrders()) {
            forwardIfGone(PlayerMail.MailKind.NOTICE, title, text);
        } else {
            queueOnCommit(Wire.ServerMessage.newBuilder()
                    .setNotice(Wire.Notice.newBuilder().setTitle(title).setText(text)));
        }
    }

    @Override
    public void playSound(String sound) {
        ApiArguments.requireSoundEffect(context.game().data(), sound);
        if (acceptsOrders()) {
            queueOnCommit(Wire.ServerMessage.newBuilder().setSound(sound));
        }
    }

    private void queueOnCommit(Wire.ServerMessage.Builder message) {
        if (queuedMessages.size() >= MAX_NOTICES_IN_FRAME) {
            throw new IllegalStateException(
                    "A player may get " + MAX_NOTICES_IN_FRAME + " lines, cards and sounds in one frame. Send fewer.");
        }
        context.transaction().onRollback(() -> queuedMessages.remove(queuedMessages.size() - 1));
        queueMessage(message.build());
    }

    @Override
    public void remove() {
        throw new IllegalStateException("A player cannot be removed. Freeze it, or move it to another map.");
    }
}
