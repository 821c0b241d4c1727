package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rank;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.saving.PlayerMail;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Implements the API's {@link Zone}, and holds the zone's own attributes and timers. */
public final class ZoneApi extends AttributeHolder implements Zone {
    private static final int MAX_MESSAGE_LENGTH = 10_000;
    private static final int MAX_RANKS = 1_000;

    private final Function<String, CompletableFuture<List<Rank>>> rankings;

    ZoneApi(ZoneContext context, Function<String, CompletableFuture<List<Rank>>> rankings) {
        super(context);
        this.rankings = rankings;
    }

    @Override
    boolean acceptsOrders() {
        context.requireOwnThread();
        return true;
    }

    @Override
    void attributeChanged(Attribute<?> declared, Object value) {
        // A zone's attributes never reach clients.
    }

    @Override
    dev.ninegrid.world.@Nullable Unit historyOwner() {
        return null;
    }

    @Override
    public void markUnsaved() {
        context.changes().markZoneChanged();
    }

    @Override
    Event.Timer timerEvent(String timer) {
        return new GameEvents.Timer(this, timer, Optional.empty());
    }

    @Override
    public String map() {
        return context.map().name();
    }

    @Override
    public int instance() {
        return context.instance();
    }

    @Override
    public Optional<String> instanceKey() {
        return context.isPrivate() ? Optional.of(context.instanceKey()) : Optional.empty();
    }

    @Override
    public long frame() {
        // Any thread may read it. The check lets the watchdog cancel a handler that loops until the next frame.
        if (context.isOwnThread()) {
            context.dispatcher().requireNotCancelled();
        }
        return context.frame();
    }

    @Override
    public List<Unit> units() {
        context.requireOwnThread();
        List<Entity> all = context.entities().all();
        for (Entity entity : all) {
            if (entity.isGone()) {
                return all.stream().filter(Unit::exists).map(Unit.class::cast).toList();
            }
        }
        return Collections.unmodifiableList(all);
    }

    @Override
    public List<Player> players() {
        context.requireOwnThread();
        return Collections.unmodifiableList(context.entities().players());
    }

    @Override
    public Optional<Unit> unit(int id) {
        context.requireOwnThread();
        return Optional.<Unit>ofNullable(context.entities().withId(id)).filter(Unit::exists);
    }

    @Override
    public List<Unit> near(Point point, double distance) {
        context.requireOwnThread();
        return Collections.unmodifiableList(context.entities()
                .near(ApiArguments.require(point, "A point"), ApiArguments.requireDistance(distance)));
    }

    @Override
    public boolean canSee(Point from, Point to) {
        context.requireOwnThread();
        return context.sight().canSee(ApiPoints.toPosition(from), ApiPoints.toPosition(to));
    }

    @Override
    public List<Area> areas(String type) {
        return Collections.unmodifiableList(context.areas().ofType(ApiArguments.require(type, "An area's class")));
    }

    @Override
    public Optional<Area> area(int id) {
        return Optional.ofNullable(context.areas().withId(id));
    }

    @Override
    public Optional<String> property(String name) {
        return context.map().property(ApiArguments.require(name, "A property's name"));
    }

    @Override
    public Point size() {
        return ApiPoints.toPoint(context.map().size());
    }

    @Override
    public boolean isOpen(Point point) {
        context.requireOwnThread();
        return context.mesh().isOpenFloor(ApiPoints.toPosition(point));
    }

    @Override
    public Entity spawn(String kind, Point point) {
        Entity entity = spawnNamed(
                kind,
                point,
                context.game().data().kind(ApiArguments.require(kind, "A kind")).name());
        entity.setHasOwnName(false);
        return entity;
    }

    @Override
    public Entity spawn(String kind, Point point, String name) {
        return spawnNamed(
                kind, point, ApiArguments.requireLine(name, "A unit's name", ApiArguments.MAX_UNIT_NAME_LENGTH));
    }

    private Entity spawnNamed(String kind, Point point, String name) {
        context.requireOwnThread();
        if (ApiArguments.require(kind, "A kind").equals(dev.ninegrid.world.Unit.PLAYER)) {
            throw new IllegalArgumentException("Players come by logging in. Spawn another kind.");
        }
        ApiArguments.requireEntry(context.game().data().kinds(), "units", kind);
        Entity entity = context.entities().addUnit(kind, name, context.placement(kind, ApiPoints.toPosition(point)));
        entity.markUnsaved();
        context.dispatcher().post(new GameEvents.UnitSpawned(entity));
        return entity;
    }

    @Override
    public Entity launch(String kind, Unit shooter, Point toward, double range) {
        context.requireOwnThread();
        if (!(ApiArguments.require(shooter, "A shooter") instanceof Entity entity) || !equals(entity.zone())) {
            throw new IllegalArgumentException("The shooter is in another zone. Launch from shooter.zone().");
        }
        return context.projectiles().launch(kind, entity, ApiPoints.toPosition(toward), range);
    }

    @Override
    public void setTint(String color, Duration fade) {
        context.requireOwnThread();
        context.tint().set(color, fade);
    }

    @Override
    public void resetTint(Duration fade) {
        context.requireOwnThread();
        context.tint().reset(fade);
    }

    @Override
    public String tint() {
        context.requireOwnThread();
        return context.tint().target();
    }

    @Override
    public RandomGenerator random() {
        return context.random();
    }

    @Override
    public <T> void async(Callable<T> work, Consumer<? super T> then) {
        context.requireOwnThread();
        context.asyncJobs()
                .run(
                        context.game().rules(),
                        map(),
                        ApiArguments.require(work, "The work"),
                        ApiArguments.require(then, "A handler"));
    }

    @Override
    public void send(String player, String subject, String text) {
        context.requireOwnThread();
        ApiArguments.requireText(player, "A player's name", RuleSet.MAX_TEXT_LENGTH);
        ApiArguments.requireText(subject, "A message's subject", MAX_MESSAGE_LENGTH);
        ApiArguments.requireText(text, "A message's text", MAX_MESSAGE_LENGTH);
        if (subject.length() + text.length() > MAX_MESSAGE_LENGTH) {
            throw new IllegalArgumentException("A message may have " + MAX_MESSAGE_LENGTH + " characters. Send less.");
        }
        context.sendMail(player, new PlayerMail(PlayerMail.MailKind.MESSAGE, subject, text));
    }

    @Override
    public void ranking(Attribute<Integer> attribute, int count, Consumer<List<Rank>> then) {
        requireDeclared(attribute);
        if (count < 0 || count > MAX_RANKS) {
            throw new IllegalArgumentException(
                    "A ranking cannot have " + count + " rows. Give 0 to " + MAX_RANKS + ".");
        }
        context.asyncJobs()
                .await(
                        site -> rankings.apply(attribute.name())
                                .thenApply(all -> all.stream().limit(count).toList()),
                        ApiArguments.require(then, "A handler"));
    }

    @Override
    public String toString() {
        return "a zone of " + map();
    }
}
