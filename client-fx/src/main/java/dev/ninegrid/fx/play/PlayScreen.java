package dev.ninegrid.fx.play;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Replay;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.draw.Wardrobe;
import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.hud.Note;
import dev.ninegrid.fx.view.GameLook;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Unit;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The map view with the panels around its edge, and the keys that work them. */
public final class PlayScreen extends StackPane {
    private static final double GAP = 10;
    private static final double BELOW_TOOLBAR = 64;

    private final GameClient client;
    private final ChatPanel chat;
    private final Visit.Host host;
    private final MapView mapView;
    private final MapArea mapArea;
    private final Keyboard keyboard;
    private final StackPane layers = new StackPane();
    private final Workbench workbench;
    private final StatusBar status = new StatusBar();
    private final KeyHelp keyHelp = new KeyHelp();
    private final Label banner = new Label();
    private final Label notice = new Label();
    private final Note note = new Note();
    private final Hud hud;
    private int jumps;

    PlayScreen(GameClient client, CharacterSheet characters, ChatPanel chat, Visit.Host host) {
        this.client = client;
        this.chat = chat;
        this.host = host;
        mapView = new MapView(client, characters);
        workbench = new Workbench(client, mapView, this::knockBack, host);
        mapArea = new MapArea(client, mapView, workbench.comparing());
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
                button("open-workbench", "Workbench", workbench::toggle),
                button("keys", "Keys", this::toggleKeyHelp),
                button("open-settings", "Settings", () -> host.openSettings(mapView::requestFocus)),
                button("leave", host.isHosting() ? "Stop hosting" : "Leave", host::leave));
        if (workbench.timeline().isEmpty()) {
            toolbar.getChildren().add(1, button("second-window", "Second window", host::openSecondWindow));
        }
        if (host.isHosting()) {
            toolbar.getChildren().add(1, button("invite", "Invite", () -> host.invite(mapView::requestFocus)));
        }

        Panes.floatOverMap(toolbar, "toolbar");

        var topRight = new VBox(mapView.minimap(), status);
        Panes.floatOverMap(topRight, "compass");

        layers.setMinSize(0, 0);
        layers.getChildren().add(mapArea.maps());
        pin(topRight, Pos.TOP_RIGHT);
        pin(chat, Pos.BOTTOM_LEFT);
        chat.setVisible(workbench.timeline().isEmpty());
        pin(hud, Pos.BOTTOM_CENTER);
        Stream.of(chat.widthProperty(), chat.heightProperty(), layers.widthProperty(), hud.widthProperty())
                .forEach(size -> size.addListener(changed -> placeHud()));
        pin(toolbar, Pos.TOP_LEFT);
        pin(note, Pos.TOP_CENTER);
        note.setTranslateY(BELOW_TOOLBAR - GAP);
        var banners = new VBox(GAP, banner(banner, "banner"), banner(notice, "notice"));
        banners.setAlignment(Pos.TOP_CENTER);
        banners.setMouseTransparent(true);
        banners.setTranslateY(BELOW_TOOLBAR);
        pin(banners, Pos.TOP_CENTER);
        var below = new VBox(mapArea.captions());
        workbench.timeline().ifPresent(below.getChildren()::add);
        var beside = new BorderPane(layers, null, null, below, null);
        beside.setMinSize(0, 0);
        var docked = new BorderPane(beside, null, workbench.dock(), null, null);
        docked.setMinSize(0, 0);
        setMinSize(0, 0);
        getChildren().addAll(docked, keyHelp);
    }

    private static Label banner(Label label, String id) {
        label.setId(id);
        label.visibleProperty().bind(label.textProperty().isNotEmpty());
        label.managedProperty().bind(label.visibleProperty());
        return label;
    }

    /** In the middle, unless the chat is there. Where there is no room beside that, it goes above. */
    private void placeHud() {
        double side = (layers.getWidth() - hud.getWidth()) / 2;
        double shift = chat.isVisible() ? Math.max(0, chat.getWidth() + 1.5 * GAP - side) : 0;
        boolean fits = shift <= side - GAP;
        hud.setTranslateX(Math.rint(fits ? shift : GAP - side));
        hud.setTranslateY(fits ? 0 : -chat.getHeight() - GAP / 2);
    }

    public MapView mapView() {
        return mapView;
    }

    void show(GameMap map) {
        mapArea.views().forEach(view -> view.show(map));
        workbench.show(map);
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
            workbench.take(event, client.clockNanos());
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
                                warn("The game's art could not be loaded. "
                                        + Objects.requireNonNullElse(failure.getCause(), failure)
                                                .getMessage());
                            }
                        },
                        Platform::runLater);
    }

    void warn(String text) {
        workbench.timeline().ifPresentOrElse(timeline -> timeline.warn(text), () -> chat.warn(text));
    }

    private void toggleKeyHelp() {
        keyHelp.toggle(host.keys(), client.game().data(), workbench.timeline().isPresent());
    }

    void draw() {
        workbench
                .timeline()
                .ifPresent(timeline -> timeline.advance(mapView.map().isPresent()));
        if (client instanceof Replay replay && replay.jumps() != jumps) {
            jumps = replay.jumps();
            mapView.dropEffects();
            workbench.startOver();
        }
        client.view()
                .ifPresent(view -> client.own().ifPresent(own -> {
                    var moment = new Moment(view, own, client.clockNanos());
                    status.update(moment);
                    mapView.helm().advance(view);
                    hud.update(mapView.look().wardrobe(), view);
                    notice.setText(workbench.notice(view));
                    mapArea.draw(moment, workbench.update(moment));
                    client.debugger().drawn(view);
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
        if (key.getCode() == Workbench.SAVE_KEY) {
            workbench.saveJournal().ifPresent(saved -> {
                var unused = saved.thenAcceptAsync(chat::inform, Platform::runLater);
            });
            key.consume();
        } else if (workbench.press(key.getCode())) {
            key.consume();
        }
    }

    private boolean isTyping() {
        return chat.isTyping() || getScene().getFocusOwner() instanceof TextInputControl;
    }

    private void pressOutsideChat(KeyEvent key) {
        if (isTyping()) {
            if (key.getCode() == KeyCode.ESCAPE && !chat.isTyping()) {
                mapView.requestFocus();
            }
            return;
        }
        if (workbench.timeline().isPresent()) {
            if (workbench.timeline().get().press(key)) {
                key.consume();
            }
        } else if (key.getCode() == KeyCode.ENTER) {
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
        if (isTyping()) {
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
