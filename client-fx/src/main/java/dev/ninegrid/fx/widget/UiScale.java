package dev.ninegrid.fx.widget;

import java.util.function.DoubleSupplier;
import javafx.collections.ListChangeListener;
import javafx.scene.control.ContextMenu;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import javafx.stage.WindowEvent;

/** Limits the interface size that the player has chosen to what a window has room for. */
public final class UiScale {
    /** The inside of the smallest window. Every panel has useful room at this size. */
    private static final double MIN_WIDTH = 780;

    private static final double MIN_HEIGHT = 560;
    private static final double STEPS_PER_UNIT = 20;
    private static final double THEME_FONT_SIZE = 14;

    private UiScale() {}

    /** The factor for an area of this size. */
    public static double fit(double wanted, double width, double height) {
        return limit(wanted, Math.min(width / MIN_WIDTH, height / MIN_HEIGHT));
    }

    /** Rounds the room down to a step, since a factor barely above 1 would only blur the text. */
    static double limit(double wanted, double room) {
        return Math.min(wanted, Math.max(1, Math.floor(room * STEPS_PER_UNIT) / STEPS_PER_UNIT));
    }

    /** Sizes every menu that opens over a window. Menus are windows of their own, which no transform reaches. */
    public static void applyToMenus(Window owner, DoubleSupplier wanted) {
        ListChangeListener<Window> listener = change -> {
            while (change.next()) {
                for (Window opened : change.getAddedSubList()) {
                    if (opened instanceof ContextMenu menu && rootOwnerOf(menu).equals(owner)) {
                        double factor = fit(
                                wanted.getAsDouble(),
                                owner.getScene().getWidth(),
                                owner.getScene().getHeight());
                        menu.setStyle(
                                factor == 1 ? "" : "-fx-font-size: " + Math.round(THEME_FONT_SIZE * factor) + "px;");
                    }
                }
            }
        };
        Window.getWindows().addListener(listener);
        owner.addEventHandler(
                WindowEvent.WINDOW_HIDDEN, hidden -> Window.getWindows().removeListener(listener));
    }

    private static Window rootOwnerOf(Window window) {
        return window instanceof PopupWindow popup ? rootOwnerOf(popup.getOwnerWindow()) : window;
    }
}
