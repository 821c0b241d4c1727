package dev.ninegrid.fx.play;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.Replay;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.desk.Failures;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.draw.Wardrobe;
import dev.ninegrid.fx.hud.Hud;
import dev.ninegrid.fx.hud.Note;
import dev.ninegrid.fx.language.GameWords;
import dev.ninegrid.fx.view.GameLook;
import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.fx.workbench.Workbench;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Unit;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The map view with the panels around its edge. It shows what the client hears in the right one. */
public final class PlayScreen extends StackPane {

    private final GameClient client;
    private final ChatPanel chat;
    private final Visit.Host host;
    private final MapView mapView;
    private final MapArea mapArea;
    private final Toolbar toolbar;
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
        toolbar = new Toolbar(host, workbench, this::toggleKeyHelp, mapView::requestFocus);
        chat.attach(new ChatPanel.Game(
                client,
                this::words,
                mapView.helm()::walkTo,
                () -> host.changePassword(mapView::requestFocus),
                mapView::requestFocus));
        arrange();

        var keyboard = new Keyboard(client, mapView.helm(), host::keys, this::knockBack, hud::useOf);
        new Shortcuts(mapView, chat, workbench, keyboard, new Panels()).watch(this);
    }

    private void arrange() {
        var compass = new VBox(mapView.minimap(), status);
        Panes.floatOverMap(compass, "compass");
        chat.setVisible(workbench.timeline().isEmpty());
        note.visibleProperty().addListener((property, was, shown) -> {
            if (!shown && Panes.holdsKeyboard(note)) {
                mapView.requestFocus();
            }
        });
        var banners = new VBox(banner(banner, "banner"), banner(notice, "notice"));
        banners.getStyleClass().add("banners");
        banners.setMouseTransparent(true);
        var surround = new Surround(mapArea.maps(), toolbar, note, compass, hud, chat, banners);
        var below = new VBox(mapArea.captions());
        workbench.timeline().ifPresent(below.getChildren()::add);
        var beside = new BorderPane(surround, null, null, below, null);
        beside.setMinSize(0, 0);
        var docked = new BorderPane(beside);
        // JavaFX styles hidden controls too, which would hold up the first picture of the world.
        docked.rightProperty().bind(workbench.dock().visibleProperty().map(open -> open ? workbench.dock() : null));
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

    /** Shows it in the current language. The workbench keeps its labels until the next visit. */
    public void relabel() {
        toolbar.relabel();
        chat.relabel();
        GameLook look = mapView.look();
        look.wear(look.wardrobe().withOldArtFor(look.wardrobe().game()));
    }

    private GameWords words() {
        return mapView.look().wardrobe().words();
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
            showSpeech(speech.unit(), words().line(speech.text()));
        } else if (event instanceof ClientEvent.Card card) {
            note.show(card, words());
        } else if (event instanceof ClientEvent.ChatChanged changed) {
            chat.show(changed.status());
        } else if (event instanceof ClientEvent.Notice notice && notice.warning()) {
            chat.warn(words().notice(notice.text()));
        } else if (event instanceof ClientEvent.Notice notice) {
            chat.inform(words().notice(notice.text()));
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
                                warn(tr("The game's art could not be loaded. %s", Failures.reasonOf(failure)));
                            }
                        },
                        Platform::runLater);
    }

    void warn(String text) {
        workbench.timeline().ifPresentOrElse(timeline -> timeline.warn(text), () -> chat.warn(text));
    }

    private void toggleKeyHelp() {
        keyHelp.toggle(
                host.keys(), mapView.look().wardrobe(), workbench.timeline().isPresent());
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
                    status.update(moment, words());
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
                Platform.runLater(() -> chat.warn(Failures.reasonOf(refusal)));
            }
        });
    }

    private final class Panels implements Shortcuts.Panels {
        @Override
        public void toggleKeyHelp() {
            PlayScreen.this.toggleKeyHelp();
        }

        @Override
        public boolean showsKeyHelp() {
            return keyHelp.isVisible();
        }

        @Override
        public void closeCards() {
            if (note.isVisible()) {
                note.setVisible(false);
            } else {
                hud.closeInventory();
            }
        }
    }
}
