package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.input.ClickMarker;
import dev.ninegrid.fx.input.MovementController;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.view.scenery.SceneryRenderer;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows the world around the player, and passes what the pointer does to the helm. */
public final class MapView extends StackPane {
    private static final double FADE_SECONDS = 0.2;
    private static final double TARGET_RING = 26;

    private final GameClient client;
    private final GameVisuals visuals;
    private final CharacterSheet characters;
    private final long openedAtNanos = System.nanoTime();
    private final PixelCanvas canvas = new PixelCanvas();
    private final Camera camera;
    private final MovementController movement;
    private final PointerGestures pointer;
    private final LabelRenderer labels = new LabelRenderer();
    private final SpeechBubbleLayer bubbles = new SpeechBubbleLayer();
    private final Minimap minimap;

    private @Nullable SceneryRenderer scenery;
    private @Nullable SceneryRenderer nextScenery;
    private @Nullable Viewport viewport;
    private @Nullable UnitRenderer crowd;
    private BiPredicate<Optional<Unit>, Position> picker = (unit, ground) -> false;

    /** The camera keeps to the wall clock, since a replay's may stand still or go back. */
    private long drawnAtNanos = openedAtNanos;

    private double darkness;

    public MapView(GameClient client, CharacterSheet characters) {
        this(client, characters, new GameVisuals(client.game()), new Camera(), null);
    }

    private MapView(
            GameClient client,
            CharacterSheet characters,
            GameVisuals visuals,
            Camera camera,
            @Nullable MovementController sharedHelm) {
        this.visuals = visuals;
        this.camera = camera;
        movement = sharedHelm != null ? sharedHelm : new MovementController(client, camera, visuals);
        minimap = new Minimap(visuals, movement::walkTo);
        pointer = new PointerGestures(camera, System::nanoTime);
        this.client = client;
        this.characters = characters;

        setId("map");
        setAccessibleText(tr("The map. Click to walk, or type /goto X Y in the chat."));
        setMinSize(0, 0);
        setFocusTraversable(true);
        getChildren().addAll(canvas, bubbles);
        pointer.install(this, this::click, movement::followKeys);
        addEventHandler(
                MouseEvent.MOUSE_EXITED,
                exit -> movement.actions().setHover(wanted -> Optional.empty(), Optional.empty()));
        focusedProperty().addListener((property, was, focused) -> {
            if (!focused) {
                pointer.cancel();
                movement.followKeys();
            }
        });
    }

    /** A second view of this one's map, which looks through the same camera and steers with the same helm. */
    public MapView createSecondView() {
        var twin = new MapView(client, characters, visuals, camera, movement);
        twin.setId("map-twin");
        Optional.ofNullable(nextScenery != null ? nextScenery : scenery).ifPresent(newest -> twin.show(newest.map()));
        return twin;
    }

    private void click(Point2D point) {
        pointAt(point);
        Optional<Unit> unit = Optional.ofNullable(crowd)
                .flatMap(units -> units.unitAt(point.multiply(canvas.density()), any -> true));
        groundAt(point).filter(ground -> !picker.test(unit, ground)).ifPresent(movement::click);
    }

    /** It is asked first about each click, and tells whether it has taken it. */
    public void setPicker(BiPredicate<Optional<Unit>, Position> next) {
        picker = next;
    }

    private void pointAt(Point2D point) {
        Optional<UnitRenderer> drawn = Optional.ofNullable(crowd);
        movement.actions()
                .setHover(
                        wanted -> drawn.flatMap(units ->
                                units.unitAt(point.multiply(canvas.density()), wanted.and(unit -> !units.isOwn(unit)))),
                        groundAt(point));
    }

    private Optional<Position> groundAt(Point2D point) {
        return viewport().map(shown -> shown.worldAt(point.getX() * shown.density(), point.getY() * shown.density()));
    }

    /** The old map stays on screen until enough of this one has been painted. */
    public void show(GameMap map) {
        nextScenery = new SceneryRenderer(map);
        movement.setMap(map);
    }

    /** Stays dark until another map is shown. */
    public void leaveMap() {
        scenery = null;
        nextScenery = null;
        crowd = null;
        darkness = 1;
        dropEffects();
        camera.reset();
        movement.onZoneChanged();
    }

    public void dropEffects() {
        bubbles.clear();
        visuals.effects.clear();
    }

    /** The whole map's picture, in small. */
    public void drawOverview(GraphicsContext graphics, Viewport small) {
        if (scenery != null) {
            graphics.setImageSmoothing(true);
            scenery.drawOverview(graphics, small);
        }
    }

    public GameVisuals visuals() {
        return visuals;
    }

    /** The map on screen. */
    public Optional<GameMap> map() {
        return Optional.ofNullable(scenery).map(SceneryRenderer::map);
    }

    /** How the last drawing lay on the screen. */
    public Optional<Viewport> viewport() {
        return Optional.ofNullable(viewport);
    }

    /** For the caller to place. It is drawn along with this view. */
    public Region minimap() {
        return minimap;
    }

    public MovementController movement() {
        return movement;
    }

    public void showSpeech(int unitId, String text, long saidAtNanos) {
        if (client.view().flatMap(view -> view.unit(unitId)).isPresent()) {
            bubbles.say(unitId, text, saidAtNanos);
        }
    }

    public void zoomIn() {
        camera.zoomIn();
    }

    public void zoomOut() {
        camera.zoomOut();
    }

    public void resetZoom() {
        camera.resetZoom();
    }

    public void recentre() {
        camera.recentre();
    }

    /** Stands back to show the edge of the player's nine cells, or returns. */
    public void survey(boolean on) {
        camera.setAoiOverview(on);
    }

    /** Throws a {@link java.util.concurrent.CompletionException} if the map could not be painted. */
    public void draw(RenderState state, List<MapOverlay> overlays) {
        SceneryRenderer aimedAt = scenery != null ? scenery : nextScenery;
        if (canvas.deviceWidth() == 0 || canvas.deviceHeight() == 0) {
            return;
        }
        if (scenery == null && viewport != null) {
            darken(canvas.clear(), 1);
        }
        if (aimedAt == null) {
            return;
        }
        long now = System.nanoTime();
        double seconds = (now - drawnAtNanos) / 1e9;
        double step = seconds / FADE_SECONDS;
        darkness = Math.max(0, Math.min(1, darkness + (state.view().isLeaving() ? step : scenery == null ? 0 : -step)));
        Viewport aimed = camera.update(cameraInputOf(aimedAt.map(), state), seconds);
        drawnAtNanos = now;
        long timeMs = TimeUnit.NANOSECONDS.toMillis(now - openedAtNanos);
        if (scenery != null) {
            scenery.prepare(aimed, timeMs);
            draw(scenery, aimed, state, overlays);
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

    private void draw(SceneryRenderer shown, Viewport aimed, RenderState state, List<MapOverlay> overlays) {
        viewport = aimed;
        pointer.held().flatMap(this::groundAt).ifPresent(ground -> movement.steerToward(ground, state.ownPosition()));
        ClickMarker marker = movement.markerAt(state).orElse(null);
        GraphicsContext graphics = canvas.overdraw();
        var shapes = new ShapeRenderer(graphics, aimed, labels);
        var units = new UnitRenderer(state, aimed, visuals);
        crowd = units;
        followPointer();
        shown.drawGround(shapes);
        movement.actions()
                .target(state.view())
                .ifPresent(target -> shapes.ring(state.positionOf(target), TARGET_RING, visuals.colorOf(target), 2));
        visuals.effects.drawGround(shapes, units, visuals.assets(), state);
        units.drawAmong(shown.props(aimed), graphics, characters);
        shown.drawOverhead(graphics, aimed);
        overlays.forEach(overlay -> overlay.draw(shapes, state));
        if (marker != null) {
            marker.draw(shapes, state);
        }
        units.drawBars(graphics);
        units.drawNames(shapes);
        visuals.effects.drawAbove(shapes, units, visuals.assets(), state);
        if (darkness > 0) {
            darken(graphics, darkness);
        }
        bubbles.follow(units, state);
        minimap.draw(shown, aimed, state, overlays, marker == null ? null : marker.goal());
    }

    private void followPointer() {
        pointer.hovering().ifPresent(this::pointAt);
        if (!pointer.isBusy()) {
            setCursor(pointer.hovering().isPresent() && movement.actions().isOverTarget() ? Cursor.HAND : null);
        }
    }
}
