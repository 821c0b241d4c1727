package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.Tags;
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
    private final GameLook look;
    private final CharacterSheet characters;
    private final long openedAtNanos = System.nanoTime();
    private final PixelCanvas canvas = new PixelCanvas();
    private final Camera camera;
    private final Helm helm;
    private final Pointer pointer;
    private final Tags tags = new Tags();
    private final Bubbles bubbles = new Bubbles();
    private final Minimap minimap;

    private @Nullable Scenery scenery;
    private @Nullable Scenery coming;
    private @Nullable Lens lens;
    private @Nullable Crowd crowd;
    private BiPredicate<Optional<Unit>, Position> picker = (unit, ground) -> false;

    /** The camera keeps to the wall clock, since a replay's may stand still or go back. */
    private long drawnAtNanos = openedAtNanos;

    private double darkness;

    public MapView(GameClient client, CharacterSheet characters) {
        this(client, characters, new GameLook(client.game()), new Camera(), null);
    }

    private MapView(
            GameClient client, CharacterSheet characters, GameLook look, Camera camera, @Nullable Helm sharedHelm) {
        this.look = look;
        this.camera = camera;
        helm = sharedHelm != null ? sharedHelm : new Helm(client, camera, look);
        minimap = new Minimap(look, helm::walkTo);
        pointer = new Pointer(camera, System::nanoTime);
        this.client = client;
        this.characters = characters;

        setId("map");
        setAccessibleText(tr("The map. Click to walk, or type /goto X Y in the chat."));
        setMinSize(0, 0);
        setFocusTraversable(true);
        getChildren().addAll(canvas, bubbles);
        pointer.watch(this, this::click, helm::followKeys);
        addEventHandler(
                MouseEvent.MOUSE_EXITED, exit -> helm.hands().point(wanted -> Optional.empty(), Optional.empty()));
        focusedProperty().addListener((property, was, focused) -> {
            if (!focused) {
                pointer.drop();
                helm.followKeys();
            }
        });
    }

    /** A second view of this one's map, which looks through the same camera and steers with the same helm. */
    public MapView twin() {
        var twin = new MapView(client, characters, look, camera, helm);
        twin.setId("map-twin");
        Optional.ofNullable(coming != null ? coming : scenery).ifPresent(newest -> twin.show(newest.map()));
        return twin;
    }

    private void click(Point2D point) {
        pointAt(point);
        Optional<Unit> unit = Optional.ofNullable(crowd)
                .flatMap(units -> units.unitAt(point.multiply(canvas.density()), any -> true));
        groundAt(point).filter(ground -> !picker.test(unit, ground)).ifPresent(helm::click);
    }

    /** It is asked first about each click, and tells whether it has taken it. */
    public void setPicker(BiPredicate<Optional<Unit>, Position> next) {
        picker = next;
    }

    private void pointAt(Point2D point) {
        Optional<Crowd> drawn = Optional.ofNullable(crowd);
        helm.hands()
                .point(
                        wanted -> drawn.flatMap(units ->
                                units.unitAt(point.multiply(canvas.density()), wanted.and(unit -> !units.isOwn(unit)))),
                        groundAt(point));
    }

    private Optional<Position> groundAt(Point2D point) {
        return lens().map(shown -> shown.worldAt(point.getX() * shown.density(), point.getY() * shown.density()));
    }

    /** The old map stays on screen until enough of this one has been painted. */
    public void show(GameMap map) {
        coming = new Scenery(map);
        helm.show(map);
    }

    /** Stays dark until another map is shown. */
    public void leaveMap() {
        scenery = null;
        coming = null;
        crowd = null;
        darkness = 1;
        dropEffects();
        camera.cut();
        helm.startOver();
    }

    public void dropEffects() {
        bubbles.clear();
        look.effects.clear();
    }

    /** The whole map's picture, in small. */
    public void drawOverview(GraphicsContext graphics, Lens small) {
        if (scenery != null) {
            graphics.setImageSmoothing(true);
            scenery.drawOverview(graphics, small);
        }
    }

    public GameLook look() {
        return look;
    }

    /** The map on screen. */
    public Optional<GameMap> map() {
        return Optional.ofNullable(scenery).map(Scenery::map);
    }

    /** How the last drawing lay on the screen. */
    public Optional<Lens> lens() {
        return Optional.ofNullable(lens);
    }

    /** For the caller to place. It is drawn along with this view. */
    public Region minimap() {
        return minimap;
    }

    public Helm helm() {
        return helm;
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
        camera.survey(on);
    }

    /** Throws a {@link java.util.concurrent.CompletionException} if the map could not be painted. */
    public void draw(Moment moment, List<Decoration> decorations) {
        Scenery aimedAt = scenery != null ? scenery : coming;
        if (canvas.dotsWide() == 0 || canvas.dotsHigh() == 0) {
            return;
        }
        if (scenery == null && lens != null) {
            darken(canvas.clear(), 1);
        }
        if (aimedAt == null) {
            return;
        }
        long now = System.nanoTime();
        double seconds = (now - drawnAtNanos) / 1e9;
        double step = seconds / FADE_SECONDS;
        darkness =
                Math.max(0, Math.min(1, darkness + (moment.view().isLeaving() ? step : scenery == null ? 0 : -step)));
        Lens aimed = camera.aim(shotOf(aimedAt.map(), moment), seconds);
        drawnAtNanos = now;
        long timeMs = TimeUnit.NANOSECONDS.toMillis(now - openedAtNanos);
        if (scenery != null) {
            scenery.prepare(aimed, timeMs);
            draw(scenery, aimed, moment, decorations);
        }
        if (coming != null && coming.prepare(aimed.onto(coming.map().projection()), timeMs)) {
            scenery = coming;
            coming = null;
        }
    }

    private void darken(GraphicsContext graphics, double share) {
        graphics.setFill(Palette.faded(Palette.NIGHT, share));
        graphics.fillRect(0, 0, canvas.dotsWide(), canvas.dotsHigh());
    }

    private Camera.Shot shotOf(GameMap map, Moment moment) {
        View view = moment.view();
        return new Camera.Shot(
                map.projection(),
                view.map().bounds(),
                view.map().grid(),
                moment.ownPlace(),
                view.centre(),
                canvas.dotsWide(),
                canvas.dotsHigh(),
                canvas.density());
    }

    private void draw(Scenery shown, Lens aimed, Moment moment, List<Decoration> decorations) {
        lens = aimed;
        pointer.held().flatMap(this::groundAt).ifPresent(ground -> helm.steerToward(ground, moment.ownPlace()));
        ClickMarker marker = helm.markerAt(moment).orElse(null);
        GraphicsContext graphics = canvas.overdraw();
        var pen = new Pen(graphics, aimed, tags);
        var units = new Crowd(moment, aimed, look);
        crowd = units;
        followPointer();
        shown.drawGround(pen);
        helm.hands()
                .target(moment.view())
                .ifPresent(target -> pen.ring(moment.placeOf(target), TARGET_RING, look.colorOf(target), 2));
        look.effects.drawGround(pen, units, look.wardrobe(), moment);
        units.drawAmong(shown.props(aimed), graphics, characters);
        shown.drawOverhead(graphics, aimed);
        decorations.forEach(decoration -> decoration.draw(pen, moment));
        if (marker != null) {
            marker.draw(pen, moment);
        }
        units.drawBars(graphics);
        units.drawNames(pen);
        look.effects.drawAbove(pen, units, look.wardrobe(), moment);
        if (darkness > 0) {
            darken(graphics, darkness);
        }
        bubbles.follow(units, moment);
        minimap.draw(shown, aimed, moment, decorations, marker == null ? null : marker.goal());
    }

    private void followPointer() {
        pointer.hovering().ifPresent(this::pointAt);
        if (!pointer.isBusy()) {
            setCursor(pointer.hovering().isPresent() && helm.hands().isOverTarget() ? Cursor.HAND : null);
        }
    }
}
