package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.input.ActionController;
import dev.ninegrid.fx.input.ClickMarker;
import dev.ninegrid.fx.input.MovementController;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.view.scenery.SceneryRenderer;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Draws the world around the player, and passes pointer input to the movement and action controllers. */
public final class MapView extends StackPane {
    private static final double FADE_SECONDS = 0.2;
    private static final double MINIMAP_SIDE = 176;

    private final GameClient client;
    private final GameVisuals visuals;
    private final CharacterSheet characters;
    private final long openedAtNanos = System.nanoTime();
    private final PixelCanvas canvas = new PixelCanvas();
    private final Camera camera;
    private final MovementController movement;
    private final ActionController actions;
    private final PointerGestures pointer;
    private final LabelRenderer labels = new LabelRenderer();
    private final SpeechBubbleLayer bubbles = new SpeechBubbleLayer();
    private final NameplateRenderer nameplates;
    private final WorldRenderer world;
    private final MapOverview minimap;
    private final List<MapOverview> overviews = new ArrayList<>();
    private final List<MapOverlay> addedOverlays = new ArrayList<>();

    private @Nullable SceneryRenderer scenery;
    private @Nullable SceneryRenderer nextScenery;
    private @Nullable Viewport viewport;
    private @Nullable UnitRenderer unitRenderer;
    private BiPredicate<Optional<Unit>, Position> picker = (unit, ground) -> false;
    private BiConsumer<Unit, Point2D> onPlayerMenu = (player, onScreen) -> {};

    /** The camera uses the wall clock, because a replay's clock may stop or go back. */
    private long drawnAtNanos = openedAtNanos;

    private double darkness;

    public MapView(
            GameClient client,
            CharacterSheet characters,
            GameVisuals visuals,
            Camera camera,
            MovementController movement,
            ActionController actions) {
        this.visuals = visuals;
        this.camera = camera;
        this.movement = movement;
        this.actions = actions;
        nameplates = new NameplateRenderer(visuals);
        world = new WorldRenderer(characters, visuals, nameplates);
        minimap = createOverview(MINIMAP_SIDE);
        minimap.setId("minimap");
        pointer = new PointerGestures(camera, System::nanoTime);
        this.client = client;
        this.characters = characters;

        setId("map");
        relabel();
        setMinSize(0, 0);
        setFocusTraversable(true);
        getChildren().addAll(canvas, bubbles);
        pointer.install(this, this::click, movement::followKeys);
        addEventHandler(
                MouseEvent.MOUSE_EXITED, exit -> actions.setHover(wanted -> Optional.empty(), Optional.empty()));
        focusedProperty().addListener((property, was, focused) -> {
            if (!focused) {
                pointer.cancel();
                movement.followKeys();
            }
        });
    }

    /** Applies the current language. */
    public void relabel() {
        setAccessibleText(tr("The map. Click to walk, or type /goto X Y in the chat."));
        minimap.setAccessibleText(tr("Minimap"));
    }

    /** Creates a second view of the same map, which shares this one's camera and controllers. */
    public MapView createSecondView() {
        var second = new MapView(client, characters, visuals, camera, movement, actions);
        second.setId("map-twin");
        second.onPlayerMenu = onPlayerMenu;
        Optional.ofNullable(nextScenery != null ? nextScenery : scenery).ifPresent(newest -> second.show(newest.map()));
        return second;
    }

    /** A click goes to the first that wants it: the menu of a player, a workbench tool, one of the game's actions, or else a walk. */
    private void click(MouseEvent release) {
        var point = new Point2D(release.getX(), release.getY());
        Optional<Unit> player =
                release.getButton() == MouseButton.SECONDARY ? otherUnitAt(point, Unit::isPlayer) : Optional.empty();
        if (player.isPresent()) {
            onPlayerMenu.accept(player.get(), new Point2D(release.getScreenX(), release.getScreenY()));
            return;
        }
        pointAt(point);
        Optional<Unit> unit = Optional.ofNullable(unitRenderer)
                .flatMap(units -> units.unitAt(point.multiply(canvas.density()), any -> true));
        Position ground = groundAt(point).orElse(null);
        if (ground == null || picker.test(unit, ground)) {
            return;
        }
        if (actions.click()) {
            movement.yieldToAction();
        } else {
            movement.walkTo(movement.goalOf(ground));
        }
    }

    /** Sets a handler that sees each click first, and returns whether it has consumed it. */
    public void setPicker(BiPredicate<Optional<Unit>, Position> next) {
        picker = next;
    }

    /** Sets the handler of a right click on another player. It gets the pointer's position on the screen. */
    public void setOnPlayerMenu(BiConsumer<Unit, Point2D> handler) {
        onPlayerMenu = handler;
    }

    /** Adds an overlay that is drawn in every render pass, and on every overview. */
    public void addOverlay(MapOverlay overlay) {
        addedOverlays.add(overlay);
    }

    /** Creates an image of the whole map, which is redrawn along with this view while it is visible. */
    public MapOverview createOverview(double side) {
        var overview = new MapOverview(visuals, side, movement::walkTo);
        overviews.add(overview);
        return overview;
    }

    /** The point just above a unit's name and bars, in device pixels, if the unit is on screen. */
    public Optional<Point2D> aboveLabel(int unitId) {
        return Optional.ofNullable(unitRenderer)
                .flatMap(units -> units.find(unitId))
                .map(sprite -> new Point2D(sprite.x(), nameplates.topOf(sprite, canvas.density())));
    }

    /** A unit as it looks now, facing the viewer, cropped and fitted into a square of that many pixels. */
    public Optional<Image> portraitOf(Unit unit, int side) {
        return client.view().flatMap(view -> visuals.assets().portrait(view, unit, characters, side));
    }

    /** The matching unit, other than the player's own, at a point in layout units. */
    public Optional<Unit> otherUnitAt(Point2D point, Predicate<Unit> wanted) {
        return Optional.ofNullable(unitRenderer)
                .flatMap(units ->
                        units.unitAt(point.multiply(canvas.density()), wanted.and(unit -> !units.isOwn(unit))));
    }

    private void pointAt(Point2D point) {
        actions.setHover(wanted -> otherUnitAt(point, wanted), groundAt(point));
    }

    private Optional<Position> groundAt(Point2D point) {
        return viewport().map(shown -> shown.worldAt(point.getX() * shown.density(), point.getY() * shown.density()));
    }

    /** The old map stays on screen until enough of this one has been painted. */
    public void show(GameMap map) {
        nextScenery = new SceneryRenderer(map);
        movement.setMap(map);
        actions.setMap(map);
    }

    /** Clears the view, which stays dark until another map is shown. */
    public void leaveMap() {
        scenery = null;
        nextScenery = null;
        unitRenderer = null;
        darkness = 1;
        dropEffects();
        camera.reset();
        movement.onZoneChanged();
    }

    public void dropEffects() {
        bubbles.clear();
        visuals.effects.clear();
    }

    /** Draws a small image of the whole map. */
    public void drawOverview(GraphicsContext graphics, Viewport small) {
        if (scenery != null) {
            graphics.setImageSmoothing(true);
            scenery.drawOverview(new CanvasSurface(graphics), small);
        }
    }

    /** The map on screen. */
    public Optional<GameMap> map() {
        return Optional.ofNullable(scenery).map(SceneryRenderer::map);
    }

    /** How many units the last render pass drew. */
    public int unitsDrawn() {
        return unitRenderer == null ? 0 : unitRenderer.sprites().size();
    }

    /** The viewport of the last render pass. */
    public Optional<Viewport> viewport() {
        return Optional.ofNullable(viewport);
    }

    /** The minimap, which the caller adds to its layout. It is redrawn along with this view. */
    public MapOverview minimap() {
        return minimap;
    }

    public Camera camera() {
        return camera;
    }

    public void showSpeech(int unitId, String text, long saidAtNanos) {
        if (client.view().flatMap(view -> view.unit(unitId)).isPresent()) {
            bubbles.say(unitId, text, saidAtNanos);
        }
    }

    /** Throws a {@link java.util.concurrent.CompletionException} if the map could not be painted. */
    public void draw(RenderState state, List<MapOverlay> overlays) {
        SceneryRenderer current = scenery != null ? scenery : nextScenery;
        if (canvas.deviceWidth() == 0 || canvas.deviceHeight() == 0) {
            return;
        }
        if (scenery == null && viewport != null) {
            darken(canvas.clear(), 1);
        }
        if (current == null) {
            return;
        }
        long now = System.nanoTime();
        double seconds = (now - drawnAtNanos) / 1e9;
        double step = seconds / FADE_SECONDS;
        darkness = Math.max(0, Math.min(1, darkness + (state.view().isLeaving() ? step : scenery == null ? 0 : -step)));
        Viewport aimed = camera.update(cameraInputOf(current.map(), state), seconds);
        drawnAtNanos = now;
        long timeMs = TimeUnit.NANOSECONDS.toMillis(now - openedAtNanos);
        if (scenery != null) {
            scenery.prepare(aimed, timeMs);
            draw(
                    scenery,
                    aimed,
                    state,
                    Stream.concat(overlays.stream(), addedOverlays.stream()).toList(),
                    seconds);
        }
        if (nextScenery != null
                && nextScenery.prepare(aimed.withProjection(nextScenery.map().projection()), timeMs)) {
            scenery = nextScenery;
            nextScenery = null;
        }
    }

    private void darken(GraphicsContext graphics, double share) {
        graphics.setFill(Palette.faded(Palette.NIGHT, share));
        graphics.fillRect(0, 0, canvas.deviceWidth(), canvas.deviceHeight());
    }

    private Camera.CameraInput cameraInputOf(GameMap map, RenderState state) {
        View view = state.view();
        return new Camera.CameraInput(
                map.projection(),
                view.map().bounds(),
                view.map().grid(),
                state.ownPosition(),
                view.centre(),
                canvas.deviceWidth(),
                canvas.deviceHeight(),
                canvas.density());
    }

    private void draw(
            SceneryRenderer shown, Viewport aimed, RenderState state, List<MapOverlay> overlays, double seconds) {
        viewport = aimed;
        pointer.held().flatMap(this::groundAt).ifPresent(ground -> movement.steerToward(ground, state.ownPosition()));
        ClickMarker marker = movement.markerAt(state).orElse(null);
        GraphicsContext graphics = canvas.overdraw();
        var shapes = new ShapeRenderer(graphics, aimed, labels);
        var units = new UnitRenderer(state, aimed, visuals, unitRenderer);
        unitRenderer = units;
        followPointer();
        Optional<Unit> target = actions.target(state.view());
        nameplates.update(units, state, aimed);
        world.draw(graphics, shown, units, target);
        overlays.forEach(overlay -> overlay.draw(shapes, state));
        if (marker != null) {
            marker.draw(shapes, state);
        }
        Optional<Unit> hovered = pointer.hovering()
                .flatMap(point -> otherUnitAt(point, unit -> !unit.name().isEmpty()));
        Set<Integer> focused =
                Stream.concat(target.stream(), hovered.stream()).map(Unit::id).collect(Collectors.toSet());
        nameplates.drawNames(shapes, units, state, focused, seconds);
        visuals.effects.drawTexts(graphics, units, nameplates);
        if (darkness > 0) {
            darken(graphics, darkness);
        }
        bubbles.follow(id -> aboveLabel(id).map(point -> point.multiply(1 / aimed.density())), state);
        overviews.forEach(
                overview -> overview.draw(shown, aimed, state, overlays, marker == null ? null : marker.goal()));
    }

    private void followPointer() {
        pointer.hovering().ifPresent(this::pointAt);
        if (!pointer.isBusy()) {
            setCursor(pointer.hovering().isPresent() && actions.isOverTarget() ? Cursor.HAND : null);
        }
    }
}
