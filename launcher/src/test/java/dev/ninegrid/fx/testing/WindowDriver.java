package dev.ninegrid.fx.testing;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.GameWindow;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.text.Text;
import javafx.scene.transform.Transform;
import javafx.stage.Stage;
import org.testfx.api.FxRobot;
import org.testfx.robot.Motion;

/** Drives one game window with the mouse and keyboard, and waits for what it shows. */
public final class WindowDriver {
    private static final int MAX_TAB_STOPS = 60;

    private final FxRobot robot = new FxRobot();
    private final GameWindow window;

    WindowDriver(GameWindow window) {
        this.window = window;
        // Drawing is done in software, so a small window is a quick one.
        doOnFx(() -> {
            stage().setWidth(880);
            stage().setHeight(640);
        });
    }

    public WindowDriver awaitWorld() {
        await("the world to be on screen", this::isPlaying);
        awaitDrawing();
        return this;
    }

    @SuppressWarnings("ReferenceEquality")
    public // Each drawing creates a new viewport.
    void awaitDrawing() {
        Viewport before = onFx(this::viewport);
        await("a drawing", () -> viewport() != before);
    }

    /** Zooming and following are eased, so this waits for two drawings in a row that are aimed alike. */
    public void awaitStillCamera() {
        Viewport before;
        awaitDrawing();
        do {
            before = onFx(this::viewport);
            awaitFrames(3);
            awaitDrawing();
        } while (!onFx(this::viewport).equals(before));
    }

    public void awaitFrames(int count) {
        long last = onFx(this::view).frame() + count;
        await(count + " frames", () -> view().frame() >= last);
    }

    /** The tolerance is a screen pixel or two. */
    public void awaitArrivalAt(Position goal) {
        await("arrival at " + goal, () -> {
            var self = view().self();
            return !self.isMoving() && self.position().distanceTo(goal) < 100;
        });
    }

    public void awaitText(String selector, String part) {
        await("'" + part + "' in " + selector, () -> textOf(selector).contains(part));
    }

    public void click(String selector) {
        await(
                selector + " to be laid out",
                () -> shows(selector)
                        && !node(selector).getLayoutBounds().isEmpty()
                        && !stage().getScene().getRoot().isNeedsLayout());
        raise();
        // The dock keeps scrolling to a tool for a moment after it has opened.
        await(selector + " to be scrolled into view", () -> scrollTo(node(selector)));
        robot.clickOn(onFx(() -> node(selector)), Motion.DIRECT);
    }

    /** Returns whether the node's middle was in view already. */
    private static boolean scrollTo(Node target) {
        for (Node part = target.getParent(); part != null; part = part.getParent()) {
            if (part instanceof ScrollPane pane) {
                Bounds viewport = pane.localToScene(pane.getLayoutBounds());
                double y = target.localToScene(target.getLayoutBounds()).getCenterY();
                double hidden = pane.getContent().getLayoutBounds().getHeight()
                        - pane.getViewportBounds().getHeight();
                if (hidden > 0 && (y < viewport.getMinY() + 4 || y > viewport.getMaxY() - 4)) {
                    pane.setVvalue(Math.max(0, Math.min(1, pane.getVvalue() + (y - viewport.getCenterY()) / hidden)));
                    return false;
                }
            }
        }
        return true;
    }

    public void awaitMenu() {
        await("a menu", () -> robot.lookup(".menu-item").tryQuery().isPresent());
    }

    public void clickMenuItem(String text) {
        Supplier<Optional<Node>> item =
                () -> robot.lookup(".menu-item").lookup(text).tryQuery();
        await("the menu", () -> item.get().isPresent());
        robot.clickOn(onFx(item::get).orElseThrow(), Motion.DIRECT);
    }

    public void clickText(String selector, String text) {
        Supplier<Optional<Node>> run = () -> stage().getScene().getRoot().lookupAll(selector).stream()
                .filter(node -> ((Text) node).getText().equals(text))
                .findFirst();
        await(text, () -> run.get().isPresent() && !stage().getScene().getRoot().isNeedsLayout());
        raise();
        robot.clickOn(onFx(run::get).orElseThrow(), Motion.DIRECT);
    }

    public void doubleClick(String selector) {
        raise();
        robot.doubleClickOn(onFx(() -> node(selector)), Motion.DIRECT);
    }

    public void clickGround(Position place) {
        awaitStillCamera();
        clickDot(onFx(() -> new Point2D(viewport().x(place), viewport().y(place))));
    }

    public void rightClickGround(Position place) {
        awaitStillCamera();
        raise();
        robot.rightClickOn(
                onFx(() -> map().localToScreen(viewport().x(place), viewport().y(place))), Motion.DIRECT);
    }

    public void clickDot(Point2D dot) {
        raise();
        robot.clickOn(onFx(() -> map().localToScreen(dot.multiply(1 / viewport().density()))), Motion.DIRECT);
    }

    public void dragMapBy(double x, double y) {
        raise();
        robot.drag(onFx(this::map), MouseButton.SECONDARY).moveBy(x, y).drop();
    }

    public void press(KeyCode... together) {
        raise();
        robot.push(together);
    }

    /** Presses Tab until that control has the keyboard, and returns the ids of those on the way, itself too. */
    public List<String> tabTo(String selector) {
        var visited = new ArrayList<String>();
        do {
            Node before = onFx(this::focusOwner);
            press(KeyCode.TAB);
            await("Tab to leave " + before, () -> !focusOwner().equals(before));
            visited.add(onFx(() -> focusOwner().getId()));
            assertTrue(visited.size() < MAX_TAB_STOPS, "Tab went round without reaching " + selector + ": " + visited);
        } while (!onFx(() -> focusOwner().equals(node(selector))));
        return visited;
    }

    public void awaitFocus(String selector) {
        await(selector + " to have the keyboard", () -> focusOwner().equals(node(selector)));
    }

    public void hold(KeyCode... keys) {
        raise();
        robot.press(keys);
    }

    public void release(KeyCode... keys) {
        robot.release(keys);
    }

    public void holdButtonOver(Position place) {
        awaitStillCamera();
        holdButtonAt(onFx(() -> new Point2D(viewport().x(place), viewport().y(place))));
    }

    public void holdButtonAt(Point2D point) {
        raise();
        robot.moveTo(onFx(() -> map().localToScreen(point)), Motion.DIRECT);
        robot.press(MouseButton.PRIMARY);
    }

    public void releaseButton() {
        robot.release(MouseButton.PRIMARY);
    }

    /** Waits until the server has the unit walking that way. */
    public void awaitWalking(int heading) {
        await(
                "a walk at " + heading + " degrees",
                () -> view().self().isMoving() && Math.abs(view().self().facing() - heading) < 6);
    }

    public void awaitStanding() {
        await("a stop", () -> !view().self().isMoving());
    }

    public void write(String text) {
        raise();
        robot.targetWindow(stage()).write(text, 0);
    }

    public void fill(String selector, String text) {
        click(selector);
        press(KeyCode.SHORTCUT, KeyCode.A);
        write(text);
    }

    public void startChatting() {
        press(KeyCode.ENTER);
        await("the chat to have the keyboard", () -> stage().getScene().getFocusOwner() == chatField());
    }

    /** Types a line, sends it, and gives the keyboard back to the game. */
    public void say(String line) {
        startChatting();
        write(line);
        press(KeyCode.ENTER);
    }

    public void setScreenScale(double scale) {
        doOnFx(() -> {
            stage().setRenderScaleX(scale);
            stage().setRenderScaleY(scale);
        });
        awaitStillCamera();
    }

    // The headless screen never tells a window that it has lost the focus, so isFocused() says nothing.
    private void raise() {
        doOnFx(() -> {
            stage().toFront();
            stage().requestFocus();
        });
    }

    // The rest is for JavaFX's thread.

    public Stage stage() {
        return window.stage();
    }

    public boolean isPlaying() {
        return window.session().isPresent();
    }

    public GameClient client() {
        return window.session().orElseThrow().client();
    }

    public View view() {
        return client().view().orElseThrow();
    }

    public MapView map() {
        return window.session().orElseThrow().screen().mapView();
    }

    public Viewport viewport() {
        return map().viewport().orElseThrow();
    }

    public Node focusOwner() {
        return stage().getScene().getFocusOwner();
    }

    public Node node(String selector) {
        return stage().getScene().lookup(selector);
    }

    public TextField chatField() {
        return (TextField) node("#chat-field");
    }

    public boolean shows(String selector) {
        return node(selector) != null
                && Stream.iterate(node(selector), Objects::nonNull, Node::getParent)
                        .allMatch(Node::isVisible);
    }

    public String textOf(String selector) {
        return shows(selector) ? texts(node(selector)).collect(Collectors.joining()) : "";
    }

    public List<String> chatLines() {
        return ((Parent) node("#chat-log .lines"))
                .getChildrenUnmodifiable().stream().map(Node::getAccessibleText).toList();
    }

    /** A screenshot of the map view without the panels over it, at device resolution. */
    public Screenshot picture() {
        var parameters = new SnapshotParameters();
        parameters.setTransform(Transform.scale(viewport().density(), viewport().density()));
        return new Screenshot(map().snapshot(parameters, null));
    }

    private static Stream<String> texts(Node node) {
        if (node instanceof Text text) {
            return Stream.of(text.getText());
        }
        return node instanceof Parent parent && node.isVisible()
                ? parent.getChildrenUnmodifiable().stream().flatMap(WindowDriver::texts)
                : Stream.empty();
    }
}
