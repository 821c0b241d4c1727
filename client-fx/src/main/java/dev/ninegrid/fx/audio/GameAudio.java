package dev.ninegrid.fx.audio;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.fx.settings.Volumes;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.Projection;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The sound of one play session or replay. It opens no device for a game without sounds, and downloads nothing while
 * there is no device.
 */
public final class GameAudio {
    private static final Duration DEVICE_RETRY_DELAY = Duration.ofSeconds(5);

    private final GameClient client;
    private final Mixer mixer = new Mixer();
    private final AudioOutput output;
    private final SoundLoader loader;
    private GameInfo loadedGame = GameInfo.NONE;
    private String loadedMusic = "";
    private @Nullable Projection projection;

    public GameAudio(GameClient client) {
        this(client, new SystemAudioDevice(), BackgroundExecutors.serial("ninegrid-sound-loader"));
    }

    GameAudio(GameClient client, AudioDevice device, Executor worker) {
        this.client = client;
        output = new AudioOutput(mixer, device, DEVICE_RETRY_DELAY);
        loader = new SoundLoader(client, mixer, worker);
    }

    /**
     * Follows the game, the map and the volumes. Call it in each render pass in which a map is shown, so that a map's
     * sounds are never downloaded before its picture.
     */
    public void update(Projection shownMap, Volumes volumes) {
        projection = shownMap;
        mixer.setVolumes(gainOf(volumes.master(), volumes.music()), gainOf(volumes.master(), volumes.effects()));
        GameInfo game = client.game();
        if (!game.data().sounds().isEmpty() && volumes.master() > 0) {
            output.start();
        }
        if (!output.isPlaying()) {
            return;
        }
        boolean gameChanged = !game.equals(loadedGame);
        String music = client.view().map(view -> view.map().music()).orElse(loadedMusic);
        boolean musicChanged = !music.equals(loadedMusic);
        if (gameChanged || (musicChanged && loader.effectsFailed())) {
            loadedGame = game;
            loader.loadEffects(game.data());
        }
        if (gameChanged || musicChanged) {
            loadedMusic = music;
            loader.loadMusic(game.data().sounds().get(music));
        }
    }

    /** Perceived loudness grows more slowly than amplitude. This curve corrects that, so that the steps of a slider sound about even. */
    private static double gainOf(int masterPercent, int percent) {
        return Math.pow(masterPercent * percent / 1e4, 5.0 / 3);
    }

    public void onEvent(ClientEvent event) {
        if (event instanceof ClientEvent.Sounded sounded) {
            play(sounded.sound(), range -> StereoPlacement.CENTRE);
        } else if (event instanceof ClientEvent.Shown shown) {
            GameData.EffectKind effect = client.game().data().effects().get(shown.effect());
            if (effect != null) {
                client.view().ifPresent(view -> playAt(effect.sound(), shown.unit(), view));
            }
        }
    }

    private void playAt(String sound, Unit source, View view) {
        Projection shownMap = projection;
        if (source.id() == view.self().id()) {
            play(sound, range -> StereoPlacement.CENTRE);
        } else if (shownMap != null) {
            play(
                    sound,
                    range -> StereoPlacement.of(source.position(), view.self().position(), range, shownMap));
        }
    }

    private void play(String sound, DoubleFunction<StereoPlacement> placementForRange) {
        SoundLoader.Effect effect = loader.effect(sound);
        if (effect == null || !output.isPlaying()) {
            return;
        }
        StereoPlacement placement = placementForRange.apply(effect.settings().range());
        double gain = placement.gain() * effect.settings().volume();
        if (gain > 0) {
            mixer.play(new EffectVoices.Request(effect.file(), gain, placement.pan()));
        }
    }

    public void close() {
        output.close();
    }
}
