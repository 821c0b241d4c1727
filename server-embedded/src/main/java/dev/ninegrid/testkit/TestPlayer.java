package dev.ninegrid.testkit;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameData;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Optional;

/**
 * A scripted player in a {@link TestWorld}. Its inputs, actions and commands go through the same checks in the zone as
 * a real client's.
 *
 * <p>Each method says whether it lets time pass. An input that lets none pass takes effect in the next frame.
 */
public final class TestPlayer {
    private final TestWorld world;
    private final String name;
    private final RecordingGate gate = new RecordingGate();
    private final ZoneMessage.ConnectionRef connection = new ZoneMessage.ConnectionRef(gate, 1);
    private int lastInput;

    TestPlayer(TestWorld world, Identity identity) {
        this.world = world;
        name = identity.name();
        world.send(new ZoneMessage.Join(connection, identity, Wire.Sync.getDefaultInstance(), 0));
    }

    /**
     * The player as the rules see it. Call it again after a change of map, since each zone has its own object.
     *
     * @throws IllegalStateException if the player has left the game
     */
    public Player player() {
        return world.playerCalled(name).orElseThrow(() -> new IllegalStateException(name + " has left the game."));
    }

    /**
     * Clicks on a point, and runs frames until the player stands still: at the point, as near as possible, or on the
     * other side of a portal.
     */
    public void walkTo(Point goal) {
        click(goal);
        world.runFrame();
        world.advanceUntil(() -> !player().isMoving() && !world.isLeaving(name));
    }

    /** Clicks on a point. No time passes, so several players can start walking in the same frame. */
    public void click(Point goal) {
        send(new Intent.WalkTo(Position.ofTiles(goal.x(), goal.y())));
    }

    /** Steers in a direction, in degrees clockwise from east, for 1.2 seconds. No time passes. */
    public void steer(int heading) {
        send(new Intent.Steer(heading));
    }

    /** Ends a walk or steering. No time passes. */
    public void stop() {
        send(new Intent.Halt());
    }

    /** Turns running on or off. The player runs for as long as their stamina lasts. No time passes. */
    public void run(boolean on) {
        send(new Intent.Run(on));
    }

    /** Turns a standing player to a direction, in degrees clockwise from east. No time passes. */
    public void face(int degrees) {
        send(new Intent.Face(degrees));
    }

    private void send(Intent intent) {
        world.send(new ZoneMessage.Inputs(connection, List.of(new Input(++lastInput, Input.NEXT_FRAME, intent)), 0));
    }

    /**
     * Takes an action that has no target, and runs one frame.
     *
     * @throws Refusal if the action's cooldown, target, range or line of sight forbids it, or its handler refuses it
     */
    public void act(String action) {
        request(Wire.Act.newBuilder().setName(action));
    }

    /** Takes an action aimed at a unit. Otherwise it is like {@link #act(String)}. */
    public void act(String action, Unit target) {
        request(Wire.Act.newBuilder().setName(action).setUnit(target.id()));
    }

    /** Takes an action aimed at a point. Otherwise it is like {@link #act(String)}. */
    public void act(String action, Point point) {
        request(Wire.Act.newBuilder()
                .setName(action)
                .setPoint(WorldCodec.encode(Position.ofTiles(point.x(), point.y()))));
    }

    /**
     * Types one of the game's slash commands, and runs one frame.
     *
     * @param command the command's name, without the slash
     * @param arguments the text after the name
     * @throws Refusal if there is no such command, or its handler refuses it
     */
    public void command(String command, String arguments) {
        request(Wire.Act.newBuilder().setName(command).setArguments(arguments));
    }

    /**
     * Uses an item whose action has no target, and runs one frame.
     *
     * @throws Refusal if the player has none, the item has no {@code use}, or the action is refused
     */
    public void use(String item) {
        request(using(item));
    }

    /** Uses an item on a unit. Otherwise it is like {@link #use(String)}. */
    public void use(String item, Unit target) {
        request(using(item).setUnit(target.id()));
    }

    /** Uses an item on a point. Otherwise it is like {@link #use(String)}. */
    public void use(String item, Point point) {
        request(using(item).setPoint(WorldCodec.encode(Position.ofTiles(point.x(), point.y()))));
    }

    private Wire.Act.Builder using(String item) {
        GameData.ItemKind kind = ApiArguments.requireEntry(world.data().items(), "items", item);
        if (kind.use().isEmpty()) {
            throw new Refusal(kind.name() + " cannot be used.");
        }
        return Wire.Act.newBuilder().setName(kind.use()).setItem(item);
    }

    /** The dialog that the player has open. */
    public Optional<Dialog> dialog() {
        return entity().interactions().dialogOf(entity());
    }

    /**
     * Answers the open dialog, and runs one frame.
     *
     * @param option the option's id
     * @throws Refusal if no dialog is open, it does not offer that option, or its handler refuses
     */
    public void choose(String option) {
        choose(option, "");
    }

    /** Types into the open dialog's text field, and answers as {@link #choose(String)} does. */
    public void choose(String option, String text) {
        interact(Wire.InteractionRequest.newBuilder()
                .setChoice(Wire.Choice.newBuilder().setOption(option).setText(text)));
    }

    /**
     * Closes whatever the player has open, and runs one frame.
     *
     * @throws Refusal if it is a required dialog
     */
    public void dismiss() {
        interact(Wire.InteractionRequest.newBuilder().setClose(true));
    }

    /**
     * Buys from the open shop, and runs one frame.
     *
     * @throws Refusal if no shop is open, it does not sell the item, the player cannot pay, or a handler refuses
     */
    public void buy(String item, int count) {
        Wire.Shop shop = interaction().getShop();
        interact(Wire.InteractionRequest.newBuilder().setBuy(order(shop, shop.getSellsList(), item, count)));
    }

    /** Sells to the open shop. Otherwise it is like {@link #buy}. */
    public void sell(String item, int count) {
        Wire.Shop shop = interaction().getShop();
        interact(Wire.InteractionRequest.newBuilder().setSell(order(shop, shop.getBuysList(), item, count)));
    }

    private static Wire.ShopOrder.Builder order(Wire.Shop shop, List<Wire.ItemAmount> prices, String item, int count) {
        var order = Wire.ShopOrder.newBuilder().setItem(item).setCount(count).setCurrency(shop.getCurrency());
        prices.stream()
                .filter(price -> price.getItem().equals(item))
                .forEach(price -> order.setPrice(price.getAmount()));
        return order;
    }

    /**
     * Puts items into the open container or storage, and runs one frame.
     *
     * @throws Refusal if none is open, it does not accept them, the player has fewer, or a handler refuses
     */
    public void deposit(String item, int count) {
        interact(Wire.InteractionRequest.newBuilder().setDeposit(amount(item, count)));
    }

    /** Takes items out of the open container or storage. Otherwise it is like {@link #deposit}. */
    public void withdraw(String item, int count) {
        interact(Wire.InteractionRequest.newBuilder().setWithdraw(amount(item, count)));
    }

    /** Takes everything out of the open container or storage. Otherwise it is like {@link #deposit}. */
    public void withdrawAll() {
        interact(Wire.InteractionRequest.newBuilder().setWithdrawAll(true));
    }

    /**
     * Asks a player to trade, and runs one frame. If that player has asked first, the trade opens.
     *
     * @throws Refusal if the game has no trading, or the other player is out of range or busy
     */
    public void tradeWith(TestPlayer other) {
        tradeWith(other.name);
    }

    /** As {@link #tradeWith(TestPlayer)}, by name. */
    public void tradeWith(String player) {
        request(Wire.Act.newBuilder().setTradeWith(player));
    }

    /** Declines the request to trade from the player of that name, and runs one frame. */
    public void declineTrade(String player) {
        request(Wire.Act.newBuilder().setDeclineTrade(player));
    }

    /** Sets how much of an item or the currency the player offers in the open trade, and runs one frame. */
    public void offer(String item, int amount) {
        interact(Wire.InteractionRequest.newBuilder().setOffer(amount(item, amount)));
    }

    /**
     * Confirms the open trade, and runs one frame. If the other player has just changed their offer, up to two seconds
     * pass first. The second confirmation completes the trade.
     *
     * @throws Refusal if no trade is open, nothing is on offer, or a handler refuses
     */
    public void confirmTrade() {
        world.advanceUntil(() -> !interaction().getTrade().getUnderReview());
        interact(Wire.InteractionRequest.newBuilder()
                .setConfirmTrade(interaction().getTrade().getRevision()));
    }

    private static Wire.ItemAmount.Builder amount(String item, int amount) {
        return Wire.ItemAmount.newBuilder().setItem(item).setAmount(amount);
    }

    private void interact(Wire.InteractionRequest.Builder request) {
        request(Wire.Act.newBuilder()
                .setInteraction(request.setSerial(interaction().getSerial())));
    }

    private Wire.Interaction interaction() {
        return entity().interactions().viewOf(entity());
    }

    private PlayerEntity entity() {
        return (PlayerEntity) player();
    }

    private void request(Wire.Act.Builder act) {
        player();
        world.send(new ZoneMessage.Act(connection, act.build()));
        world.advanceUntil(gate::hasAnswer);
        Wire.Answer answer = gate.takeAnswer();
        if (answer.getCodeValue() != 0) {
            throw new Refusal(answer.getReason());
        }
    }

    /**
     * Everything that the player has been shown so far, oldest first: chat lines from the rules, speech bubbles in
     * view, and cards. A card's title is its first line.
     */
    public List<String> messages() {
        return gate.messages();
    }

    /** Runs one frame, and returns the player's quest list. Each entry is a title, a colon, a space and the step. */
    public List<String> quests() {
        world.runFrame();
        return gate.quests().stream()
                .map(quest -> quest.getTitle() + ": " + quest.getStep())
                .toList();
    }

    /**
     * Runs one frame, and returns where the arrow of the quest with that title points: at its goal, or at the portal
     * that leads there. Empty if the player has no such quest, or it points nowhere.
     */
    public Optional<Point> questGoal(String title) {
        world.runFrame();
        return gate.quests().stream()
                .filter(quest -> quest.getTitle().equals(title) && quest.hasGoal())
                .findFirst()
                .map(quest -> player().zone()
                        .unit(quest.getUnit())
                        .map(Unit::position)
                        .orElseGet(() -> ApiPoints.toPoint(WorldCodec.decodePosition(quest.getGoal()))));
    }

    /** The names of the effects that the player has seen so far, oldest first. */
    public List<String> effects() {
        return gate.effects();
    }

    /** The names of the sounds that {@link Player#playSound} has played for the player so far, oldest first. */
    public List<String> sounds() {
        return gate.sounds();
    }

    /**
     * Whether the player's client gets the unit: it is in their nine cells, and not hidden from them. Walls do not
     * count.
     */
    public boolean hasInView(Unit unit) {
        return player() instanceof Entity viewer && unit instanceof Entity seen && viewer.hasInView(seen);
    }

    /** Logs out, and runs one frame. The player is saved, and can {@linkplain TestWorld#join(String) join} again. */
    public void leave() {
        world.send(new ZoneMessage.Leave(connection));
        world.runFrame();
        world.leaveParty(name);
    }
}
