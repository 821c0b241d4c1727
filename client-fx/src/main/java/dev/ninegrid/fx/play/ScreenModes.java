package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.hud.LargeMapPanel;
import dev.ninegrid.fx.play.Toolbar.ToolbarMode;
import dev.ninegrid.fx.settings.KeyAction;
import dev.ninegrid.fx.settings.KeyBindings;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.widget.UiControls;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;

/** Puts the panels away: on request, while the workbench needs the map, or while the large map or the list of keys takes their place. */
final class ScreenModes {
    /** What the game or the player opens stays, or a dialog would wait unseen. */
    private static final Set<PanelRegion> HIDDEN_ON_REQUEST = EnumSet.of(
            PanelRegion.BOSS,
            PanelRegion.PARTY,
            PanelRegion.MINIMAP,
            PanelRegion.QUESTS,
            PanelRegion.ACTION_BAR,
            PanelRegion.CHAT,
            PanelRegion.MAP_TITLE);

    private static final Set<PanelRegion> HIDDEN_WHILE_COVERED = EnumSet.complementOf(EnumSet.of(PanelRegion.BANNERS));

    private final PanelLayer panels;
    private final MapView map;
    private final Toolbar toolbar;
    private final Node keyHelp;
    private final Supplier<KeyBindings> keys;
    private final LargeMapPanel largeMap;
    private final Button showPanels = UiControls.button("show-panels", "", this::togglePanels);
    private boolean windowWasOpen;
    private boolean givingWay;
    private boolean broughtBack;
    private boolean chatKept;

    ScreenModes(PanelLayer panels, MapView map, Toolbar toolbar, Node keyHelp, Supplier<KeyBindings> keys) {
        this.panels = panels;
        this.map = map;
        this.toolbar = toolbar;
        this.keys = keys;
        this.keyHelp = keyHelp;
        keyHelp.visibleProperty().addListener((property, was, shown) -> hidePanels());
        largeMap = new LargeMapPanel(map.createOverview(1));
        largeMap.visibleProperty().addListener((property, was, shown) -> apply());
        showPanels.setVisible(false);
        toolbar.visibleProperty().bind(showPanels.visibleProperty().not());
        panels.add(PanelRegion.TOOLBAR, showPanels);
    }

    Node largeMap() {
        return largeMap;
    }

    void toggleLargeMap() {
        largeMap.toggle();
    }

    void togglePanels() {
        if (givingWay && !showPanels.isVisible()) {
            broughtBack = !broughtBack;
        } else {
            showPanels.setVisible(!showPanels.isVisible());
            broughtBack = givingWay;
        }
        apply();
    }

    /**
     * Call in each render pass.
     *
     * @param wanted whether the workbench needs the space that the panels take
     * @param keepChat whether the chat has something to show even so
     */
    void giveWay(boolean wanted, boolean keepChat, boolean dockOpen) {
        if (wanted != givingWay || keepChat != chatKept) {
            givingWay = wanted;
            chatKept = keepChat;
            broughtBack &= wanted;
            hidePanels();
        }
        if (givingWay) {
            toolbar.setMode(broughtBack ? ToolbarMode.PANELS_BACK : ToolbarMode.PANELS_AWAY);
        } else {
            toolbar.setMode(dockOpen ? ToolbarMode.DOCK_OPEN : ToolbarMode.PLAYING);
        }
    }

    private void apply() {
        // With the focus on the map, a dialog behind the large map would still take keys.
        (largeMap.isVisible() ? largeMap : map).requestFocus();
        hidePanels();
    }

    private void hidePanels() {
        if (largeMap.isVisible() || keyHelp.isVisible()) {
            panels.hide(HIDDEN_WHILE_COVERED);
        } else if (showPanels.isVisible()) {
            panels.hide(HIDDEN_ON_REQUEST);
        } else if (givingWay && !broughtBack) {
            Set<PanelRegion> hidden = EnumSet.copyOf(HIDDEN_ON_REQUEST);
            if (chatKept) {
                hidden.remove(PanelRegion.CHAT);
            }
            panels.hide(hidden);
        } else {
            panels.hide(Set.of());
        }
    }

    /** Esc closes the large map, or else a panel, or else brings the hidden panels back. */
    void escape() {
        if (!largeMap.close() && !panels.closeOne() && showPanels.isVisible()) {
            togglePanels();
        }
    }

    /** A button's text, followed by the key that does the same, if there is one. */
    String withKey(String text, KeyAction action) {
        return keys.get().of(action).stream()
                .findFirst()
                .map(key -> tr("%s (%s)", text, KeyBindings.nameOf(key)))
                .orElse(text);
    }

    void update(GameAssets assets, View view) {
        boolean windowIsOpen = panels.shows(PanelRegion.WINDOW);
        if ((windowIsOpen && !windowWasOpen) || (largeMap.isVisible() && UiControls.containsFocusOwner(panels))) {
            Node typingIn = map.getScene().getFocusOwner();
            if (largeMap.close() && typingIn != null) {
                typingIn.requestFocus();
            }
        }
        windowWasOpen = windowIsOpen;
        // At a map's edge the player is off centre, where these panels could cover them.
        map.camera().setCentred(windowIsOpen || panels.shows(PanelRegion.NOTE) || panels.shows(PanelRegion.INVENTORY));
        largeMap.update(assets, view);
        if (showPanels.isVisible()) {
            showPanels.setText(withKey(tr("Show panels"), KeyAction.HIDE_HUD));
        }
    }
}
