package dev.ninegrid.testkit;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.simulation.world.PlayerRequests;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import java.util.List;
import java.util.Optional;

/**
 * A scripted player in a {@link TestWorld}. Its inputs, actions and commands go through the same checks in the zone as
 * a real client's.
 *
 * <p>Each method says whether it lets time pass. An input that lets none pass takes effect in the next frame.
 */
public final class TestPlayer {
    private final SimulatedWorld world;
    private final SimulatedPlayer player;

    TestPlayer(SimulatedWorld world, SimulatedPlayer player) {
        this.world = world;
        this.player = player;
    }

    /**
     * The player as the rules see it. Call it again after a change of map, since each zone has its own object.
     *
     * @throws IllegalStateException if the player has left the game
     */
    public Player player() {
        return player.unit();
    }

    /**
     * Clicks on a point, and runs frames until the player stands still: at the point, as near as possible, or on the
     * other side of a portal.
     */
    public void walkTo(Point goal) {
        click(goal);
        world.runFrame();
        world.advanceUntil(player::isStill);
    }

    /** Walks as {@link #walkTo} does, but returns after a minute of game time even if the player is still on the way. */
    public void approach(Point goal) {
        player.navigator().approach(goal);
    }

    /**
     * Walks to another map, through as many portals as it takes.
     *
     * @throws Refusal if the player is there already, no portals lead there, or they do not get through one
     */
    public void travelTo(String map) {
        player.navigator().travelTo(map);
    }

    /**
     * The unit of a kind in the player's zone that is nearest to a point. It is never a player.
     *
     * @throws Refusal if there is none
     */
    public Unit nearest(String kind, Point point) {
        return player.nearest(kind, point);
    }

    /** Clicks on a point. No time passes, so several players can start walking in the same frame. */
    public void click(Point goal) {
        player.click(goal);
    }

    /** Steers in a direction, in degrees clockwise from east, for 1.2 seconds. No time passes. */
    public void steer(int heading) {
        player.send(new Intent.Steer(heading));
    }

    /** Ends a walk or steering. No time passes. */
    public void stop() {
        player.send(new Intent.Halt());
    }

    /** Turns running on or off. The player runs for as long as their stamina lasts. No time passes. */
    public void run(boolean on) {
        player.send(new Intent.Run(on));
    }

    /** Turns a standing player to a direction, in degrees clockwise from east. No time passes. */
    public void face(int degrees) {
        player.send(new Intent.Face(degrees));
    }

    /**
     * Takes an action that has no target, and runs one frame.
     *
     * @throws Refusal if the action's cooldown, target, range or line of sight forbids it, or its handler refuses it
     */
    public void act(String action) {
        player.request(SimulatedPlayer.action(action));
    }

    /** Takes an action aimed at a unit. Otherwise it is like {@link #act(String)}. */
    public void act(String action, Unit target) {
        player.request(SimulatedPlayer.action(action).setUnit(target.id()));
    }

    /** Takes an action aimed at a point. Otherwise it is like {@link #act(String)}. */
    public void act(String action, Point point) {
        player.request(SimulatedPlayer.aimedAt(SimulatedPlayer.action(action), point));
    }

    /**
     * Follows a unit until it is in the action's range and sight, waits for the cooldown, and takes the action. If the
     * player can get no nearer, or a minute has passed, they try it from where they are.
     *
     * @throws Refusal as {@link #act(String)} does, or if the unit or the player is no longer in the zone
     */
    public void approachAndAct(String action, Unit target) {
        player.navigator().approachAndRequest(SimulatedPlayer.action(action), target);
    }

    /** Walks into range of a point. Otherwise it is like {@link #approachAndAct(String, Unit)}. */
    public void approachAndAct(String action, Point point) {
        player.navigator().approachAndRequest(SimulatedPlayer.action(action), point);
    }

    /**
     * Calls {@link #approachAndAct(String, Unit)} until the unit is gone, as in a fight: at least once, and at most so
     * many times.
     */
    public void repeat(String action, Unit target, int times) {
        player.navigator().repeat(action, target, times);
    }

    /**
     * Types one of the game's slash commands, and runs one frame.
     *
     * @param command the command's name, without the slash
     * @param arguments the text after the name
     * @throws Refusal if there is no such command, or its handler refuses it
     */
    public void command(String command, String arguments) {
        player.request(SimulatedPlayer.action(command).setArguments(arguments));
    }

    /**
     * Uses an item whose action has no target, and runs one frame.
     *
     * @throws Refusal if the player has none, the item has no {@code use}, or the action is refused
     */
    public void use(String item) {
        player.request(player.using(item));
    }

    /** Uses an item on a unit. Otherwise it is like {@link #use(String)}. */
    public void use(String item, Unit target) {
        player.request(player.using(item).setUnit(target.id()));
    }

    /** Uses an item on a point. Otherwise it is like {@link #use(String)}. */
    public void use(String item, Point point) {
        player.request(SimulatedPlayer.aimedAt(player.using(item), point));
    }

    /** Uses an item as {@link #approachAndAct(String, Unit)} takes an action. */
    public void approachAndUse(String item, Unit target) {
        player.navigator().approachAndRequest(player.using(item), target);
    }

    /** Uses an item as {@link #approachAndAct(String, Point)} takes an action. */
    public void approachAndUse(String item, Point point) {
        player.navigator().approachAndRequest(player.using(item), point);
    }

    /** The dialog that the player has open. */
    public Optional<Dialog> dialog() {
        return player.dialog();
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
        player.interact(open -> open.choose(option, text));
    }

    /**
     * Closes whatever the player has open, and runs one frame.
     *
     * @throws Refusal if it is a required dialog
     */
    public void dismiss() {
        player.interact(PlayerRequests::close);
    }

    /**
     * Buys from the open shop, and runs one frame.
     *
     * @throws Refusal if no shop is open, it does not sell the item, the player cannot pay, or a handler refuses
     */
    public void buy(String item, int count) {
        player.interact(open -> open.buy(item, count));
    }

    /** Sells to the open shop. Otherwise it is like {@link #buy}. */
    public void sell(String item, int count) {
        player.interact(open -> open.sell(item, count));
    }

    /**
     * Puts items into the open container or storage, and runs one frame.
     *
     * @throws Refusal if none is open, it does not accept them, the player has fewer, or a handler refuses
     */
    public void deposit(String item, int count) {
        player.interact(open -> open.deposit(item, count));
    }

    /** Takes items out of the open container or storage. Otherwise it is like {@link #deposit}. */
    public void withdraw(String item, int count) {
        player.interact(open -> open.withdraw(item, count));
    }

    /** Takes everything out of the open container or storage. Otherwise it is like {@link #deposit}. */
    public void withdrawAll() {
        player.interact(PlayerRequests::withdrawAll);
    }

    /**
     * Asks a player to trade, and runs one frame. If that player has asked first, the trade opens.
     *
     * @throws Refusal if the game has no trading, or the other player is out of range or busy
     */
    public void tradeWith(TestPlayer other) {
        tradeWith(other.player.name());
    }

    /** As {@link #tradeWith(TestPlayer)}, by name. */
    public void tradeWith(String player) {
        this.player.request(Wire.Act.newBuilder().setTradeWith(player));
    }

    /**
     * Walks up to another player, and has both ask to trade, so that the trade is open.
     *
     * @throws Refusal as {@link #tradeWith(TestPlayer)} does, or if the other player is in another zone
     */
    public void openTradeWith(TestPlayer other) {
        player.navigator().openTradeWith(other.player);
    }

    /** Declines the request to trade from the player of that name, and runs one frame. */
    public void declineTrade(String player) {
        this.player.request(Wire.Act.newBuilder().setDeclineTrade(player));
    }

    /** Sets how much of an item or the currency the player offers in the open trade, and runs one frame. */
    public void offer(String item, int amount) {
        player.interact(open -> open.offer(item, amount));
    }

    /**
     * Confirms the open trade, and runs one frame. If the other player has just changed their offer, up to two seconds
     * pass first. The second confirmation completes the trade.
     *
     * @throws Refusal if no trade is open, nothing is on offer, or a handler refuses
     */
    public void confirmTrade() {
        player.confirmTrade();
    }

    /**
     * Everything that the player has been shown so far, oldest first: chat lines from the rules, speech bubbles in
     * view, and cards. A card's title is its first line.
     */
    public List<String> messages() {
        return player.transcript().messages();
    }

    /** Runs one frame, and returns the player's quest list. Each entry is a title, a colon, a space and the step. */
    public List<String> quests() {
        world.runFrame();
        return player.quests().stream()
                .map(quest -> quest.getTitle() + ": " + quest.getStep())
                .toList();
    }

    /**
     * Runs one frame, and returns where the arrow of the quest with that title points: at its goal, or at the portal
     * that leads there. Empty if the player has no such quest, or it points nowhere.
     */
    public Optional<Point> questGoal(String title) {
        world.runFrame();
        return player.quests().stream()
                .filter(quest -> quest.getTitle().equals(title) && quest.hasGoal())
                .findFirst()
                .map(quest -> player().zone()
                        .unit(quest.getUnit())
                        .map(Unit::position)
                        .orElseGet(() -> ApiPoints.toPoint(WorldCodec.decodePosition(quest.getGoal()))));
    }

    /** The names of the effects that the player has seen so far, oldest first. */
    public List<String> effects() {
        return player.transcript().effects();
    }

    /** The names of the sounds that {@link Player#playSound} has played for the player so far, oldest first. */
    public List<String> sounds() {
        return player.transcript().sounds();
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
        player.leave();
    }

    /**
     * Loses the connection, and runs one frame. The unit stays for a server's default grace period of 30 seconds, and
     * the player is then logged out. Until they {@linkplain #reconnect reconnect}, whatever they try is refused.
     *
     * @throws Refusal if the player has no connection
     */
    public void dropLink() {
        player.dropLink();
    }

    /**
     * Connects again, and runs one frame. Within the grace period the player gets their unit back. After it, or after a
     * logout, a restart or a crash, they join as they were saved.
     *
     * @throws Refusal if the player is connected
     */
    public void reconnect() {
        player.reconnect();
    }

    /** Logs in on a second connection, which takes the unit over from the first, and runs one frame. */
    public void logInAgain() {
        player.logInAgain();
    }
}
