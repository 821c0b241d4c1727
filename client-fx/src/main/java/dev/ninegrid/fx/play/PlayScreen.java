package dev.ninegrid.fx.play;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.Wardrobe;
import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.hud.Note;
import dev.ninegrid.fx.overlay.Overlay;
import dev.ninegrid.fx.overlay.Overlays;
import dev.ninegrid.fx.view.GameLook;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Unit;
import java.util.Objects;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The map view with the panels around its edge, and the keys that work them. */
public final class PlayScreen extends BorderPane {
    private static final double GAP = 10;
    private static final double BELOW_TOOLBAR = 64;

    private final GameClient client;
    private final ChatPanel chat;
    private final Visit.Host host;
    private final MapView mapView;
    private final MapArea mapArea;
    private final Keyboard keyboard;
    private final StackPane layers = new StackPane();
    private final Overlays overlays;
    private final StatusBar status = new StatusBar();
    private final KeyHelp keyHelp = new KeyHelp();
    private final Label banner = new Label();
    private final Note note = new Note();
    private final Hud hud;

    PlayScreen(GameClient client, CharacterSheet characters, ChatPanel chat, Visit.Host host) {
        this.client = client;
        this.chat = chat;
        this.host = host;
        mapView = new MapView(client, characters);
        overlays = new Overlays(client, mapView, this::knockBack);
        mapArea = new MapArea(client, mapView, overlays.switchOf(Overlay.COMPARE));
        hud = new Hud(mapView.helm().hands(), chat::startTyping);
        keyboard = new Keyboard(client, mapView.helm(), host::keys, this::knockBack, hud::useOf);
        chat.attach(new ChatPanel.Game(
                client,
                mapView.helm()::walkTo,
                () -> host.changePassword(mapView::requestFocus),
                mapView::requestFocus));
        arrange();

        addEventFilter(KeyEvent.KEY_PRESSED, this::pressAnywhere);
        addEventHandler(KeyEvent.KEY_PRESSED, this::pressOutsideChat);
        addEventFilter(KeyEvent.KEY_RELEASED, keyboard::release);
        addEventHandler(KeyEvent.KEY_TYPED, this::typeOutsideChat);
        chat.focusWithinProperty().addListener((property, was, typing) -> {
            if (typing) {
                keyboard.releaseAll();
            }
        });
        // It also goes false when the window itself loses the focus.
        focusWithinProperty().addListener((property, was, within) -> {
            if (!within) {
                keyboard.releaseAll();
            }
        });
    }

    private void arrange() {
        var toolbar = new HBox(
                overlayMenu(),
                button("second-window", "Second window", host::openSecondWindow),
                button("keys", "Keys", this::toggleKeyHelp),
                button("open-settings", "Settings", () -> host.openSettings(mapView::requestFocus)),
                button("leave", host.isHosting() ? "Stop hosting" : "Leave", host::leave));
        if (host.isHosting()) {
            toolbar.getChildren().add(1, button("invite", "Invite", () -> host.invite(mapView::requestFocus)));
        }
        banner.setId("banner");
        banner.setMouseTransparent(true);
        banner.visibleProperty().bind(banner.textProperty().isNotEmpty());
        toolbar.getStyleClass().addAll("panel", "toolbar");
        var legends = new VBox(GAP, overlays.panelOf(Overlay.AOI), overlays.panelOf(Overlay.NAVMESH));
        var topLeft = new VBox(GAP, toolbar, row(Pos.TOP_LEFT, overlays.panelOf(Overlay.SIMULATOR), legends));
        topLeft.setFillWidth(false);
        topLeft.setPickOnBounds(false);
        legends.setPickOnBounds(false);
        var topRight = new VBox(mapView.minimap(), status);
        topRight.getStyleClass().addAll("panel", "compass");

        layers.setMinSize(0, 0);
        layers.getChildren().add(mapArea.maps());
        pin(topRight, Pos.TOP_RIGHT);
        pin(chat, Pos.BOTTOM_LEFT);
        pin(hud, Pos.BOTTOM_CENTER);
        // In the middle, unless the chat is there.
        hud.translateXProperty()
                .bind(Bindings.createDoubleBinding(
                        () -> Math.rint(
                                Math.max(0, chat.getWidth() + 1.5 * GAP - (layers.getWidth() - hud.getWidth()) / 2)),
                        chat.widthProperty(),
                        layers.widthProperty(),
                        hud.widthProperty()));
        pin(topLeft, Pos.TOP_LEFT);
        pin(
                row(Pos.BOTTOM_RIGHT, overlays.panelOf(Overlay.FRAME_QUEUE), overlays.panelOf(Overlay.NETWORK)),
                Pos.BOTTOM_RIGHT);
        pin(note, Pos.TOP_CENTER);
        note.setTranslateY(BELOW_TOOLBAR - GAP);
        pin(keyHelp, Pos.CENTER);
        pin(banner, Pos.TOP_CENTER);
        banner.setTranslateY(BELOW_TOOLBAR);
        setMinSize(0, 0);
        setCenter(layers);
        setBottom(mapArea.captions());
    }

    private static HBox row(Pos corner, Node... panels) {
        var row = new HBox(GAP, panels);
        row.setAlignment(corner);
        row.setFillHeight(false);
        row.setPickOnBounds(false);
        return row;
    }

    public MapView mapView() {
        return mapView;
    }

    void show(GameMap map) {
        mapArea.views().forEach(view -> view.show(map));
        overlays.show(map);
    }

    void leaveMap() {
        mapArea.views().forEach(MapView::leaveMap);
    }

    /** An empty text takes it away. */
    void showBanner(String text) {
        banner.setText(text);
    }

    void take(ClientEvent event) {
        if (event instanceof ClientEvent.Chat heard) {
            chat.show(heard.line());
            showBubble(heard.line());
        } else if (event instanceof ClientEvent.GameChanged changed) {
            wear(changed.game());
        } else if (event instanceof ClientEvent.Shown shown) {
            mapView.look().show(shown, client.clockNanos());
        } else if (event instanceof ClientEvent.Spoke speech) {
            showSpeech(speech.unit(), speech.text());
        } else if (event instanceof ClientEvent.Card card) {
            note.show(card);
        } else if (event instanceof ClientEvent.ChatChanged changed) {
            chat.show(changed.status());
        } else if (event instanceof ClientEvent.Notice notice && notice.warning()) {
            chat.warn(notice.text());
        } else if (event instanceof ClientEvent.Notice notice) {
            chat.inform(notice.text());
        } else if (event instanceof ClientEvent.Desynced desync) {
            chat.warn(desync.report().toString());
        } else {
            overlays.take(event, client.clockNanos());
        }
    }

    private void showBubble(ChatLine line) {
        if (line.channel().equals(Channels.NEARBY) && !line.earlier()) {
            client.view().stream()
                    .flatMap(view -> view.units().stream())
                    .filter(unit -> unit.kind().equals(Unit.PLAYER))
                    .filter(unit -> line.from().equals(unit.name())
                            || (unit.name().contains("@") && line.from().startsWith(unit.name() + "@")))
                    .findFirst()
                    .ifPresent(unit -> showSpeech(unit, line.text()));
        }
    }

    private void showSpeech(Unit unit, String text) {
        mapArea.views().forEach(view -> view.showSpeech(unit.id(), text, client.clockNanos()));
    }

    private void wear(GameInfo game) {
        GameLook look = mapView.look();
        look.wear(look.wardrobe().withOldArtFor(game));
        var unused = client.fetchArt()
                .whenCompleteAsync(
                        (art, failure) -> {
                            if (!game.equals(look.wardrobe().game())) {
                                return;
                            }
                            if (failure == null) {
                                look.wear(new Wardrobe(game, art));
                            } else {
                                chat.warn("The game's art could not be loaded. "
                                        + Objects.requireNonNullElse(failure.getCause(), failure)
                                                .getMessage());
                            }
                        },
                        Platform::runLater);
    }

    private void toggleKeyHelp() {
        keyHelp.toggle(host.keys(), client.game().data());
    }

    void draw() {
        client.view()
                .ifPresent(view -> client.own().ifPresent(own -> {
                    var moment = new Moment(view, own, client.clockNanos());
                    status.update(moment);
                    mapView.helm().advance(view);
                    hud.update(mapView.look().wardrobe(), view);
                    mapArea.draw(moment, overlays.update(moment));
                }));
    }

    private void knockBack() {
        var unused = mapView.helm().knockBack().whenComplete((granted, refusal) -> {
            if (refusal != null) {
                Platform.runLater(() -> chat.warn(String.valueOf(refusal.getMessage())));
            }
        });
    }

    /** Function keys type nothing, so they work in the chat too. */
    private void pressAnywhere(KeyEvent key) {
        if (key.isAltDown() || key.isShortcutDown()) {
            return;
        }
        if (key.getCode() == KeyCode.F1 || (key.getCode() == KeyCode.ESCAPE && keyHelp.isVisible())) {
            toggleKeyHelp();
            key.consume();
        }
        for (Overlay overlay : Overlay.values()) {
            if (key.getCode() == overlay.key()) {
                overlays.switchOf(overlay).set(!overlays.switchOf(overlay).get());
                key.consume();
            }
        }
    }

    private void pressOutsideChat(KeyEvent key) {
        if (chat.isTyping()) {
            return;
        }
        if (key.getCode() == KeyCode.ENTER) {
            chat.startTyping();
            key.consume();
        } else if (key.getCode() == KeyCode.ESCAPE && (note.isVisible() || hud.closeInventory())) {
            note.setVisible(false);
            key.consume();
        } else {
            keyboard.press(key);
        }
    }

    /** By character and not by key, since keyboard layouts put these in different places. */
    private void typeOutsideChat(KeyEvent key) {
        if (chat.isTyping()) {
            return;
        }
        switch (key.getCharacter()) {
            case "+", "=" -> mapView.zoomIn();
            case "-" -> mapView.zoomOut();
            case "0" -> mapView.resetZoom();
            case "/" -> chat.startCommand();
            case " " -> mapView.recentre();
            default -> {}
        }
    }

    private MenuButton overlayMenu() {
        var menu = new MenuButton("Overlays");
        menu.setId("overlays");
        menu.setFocusTraversable(false);
        menu.setOnHidden(hidden -> mapView.requestFocus());
        for (Overlay overlay : Overlay.values()) {
            var item = new CheckMenuItem(overlay.title());
            item.setAccelerator(new KeyCodeCombination(overlay.key()));
            item.selectedProperty().bindBidirectional(overlays.switchOf(overlay));
            menu.getItems().add(item);
        }
        return menu;
    }

    private static Button button(String id, String text, Runnable action) {
        var button = new Button(text);
        button.setId(id);
        button.setFocusTraversable(false);
        button.setOnAction(pressed -> action.run());
        return button;
    }

    private void pin(Node panel, Pos corner) {
        if (panel instanceof Region region) {
            region.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        }
        StackPane.setAlignment(panel, corner);
        StackPane.setMargin(panel, new Insets(GAP));
        layers.getChildren().add(panel);
    }
}
