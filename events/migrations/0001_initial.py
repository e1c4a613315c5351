import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
import events.models.entry
import events.models.event
import events.models.system
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
        ('scoring', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(db_index=True, max_length=64)),
                ('expires_at', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('status', models.CharField(choices=[('planned', 'Planned'), ('draft', 'Draft'), ('published', 'Published')], default='planned', max_length=10)),
                ('scenario', models.CharField(blank=True, max_length=200)),
                ('starts_at', models.DateTimeField(blank=True, null=True)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='SiteSettings',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sign_up_open', models.BooleanField(default=True, help_text='Invitations work either way.', verbose_name='anyone can sign up')),
            ],
            options={
                'verbose_name_plural': 'site settings',
            },
        ),
        migrations.CreateModel(
            name='TitlePrefix',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=20, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name='User',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('username', models.CharField(error_messages={'unique': 'A user with that username already exists.'}, help_text='Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.', max_length=150, unique=True, validators=[django.contrib.auth.validators.UnicodeUsernameValidator()], verbose_name='username')),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='email address')),
                ('is_active', models.BooleanField(default=True, help_text='Designates whether this user should be treated as active. Unselect this instead of deleting accounts.', verbose_name='active')),
                ('date_joined', models.DateTimeField(default=django.utils.timezone.now, verbose_name='date joined')),
                ('is_staff', models.BooleanField(default=False, help_text='May create events.', verbose_name='organiser')),
                ('is_superuser', models.BooleanField(default=False, help_text='May do everything, in every event.', verbose_name='owner')),
                ('unmailed_notices', models.JSONField(blank=True, default=list, help_text='Kinds kept to the inbox.')),
                ('groups', models.ManyToManyField(blank=True, help_text='The groups this user belongs to. A user will get all permissions granted to each of their groups.', related_name='user_set', related_query_name='user', to='auth.group', verbose_name='groups')),
                ('user_permissions', models.ManyToManyField(blank=True, help_text='Specific permissions for this user.', related_name='user_set', related_query_name='user', to='auth.permission', verbose_name='user permissions')),
            ],
            options={
                'verbose_name': 'user',
                'verbose_name_plural': 'users',
                'abstract': False,
            },
            managers=[
                ('objects', django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('token_hash', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_used_on', models.DateField(blank=True, null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['created_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('slug', models.SlugField(help_text='Used in addresses and commands: letters, digits and hyphens.', unique=True, validators=[events.models.event.validate_unreserved], verbose_name='short name')),
                ('kind', models.CharField(choices=[('tournament', 'Tournament'), ('league', 'League'), ('reindeer', 'Reindeer Games')], default='tournament', max_length=10)),
                ('description', models.TextField(blank=True)),
                ('time_zone', models.CharField(default='UTC', max_length=64, validators=[events.models.event.validate_time_zone])),
                ('starts_on', models.DateField(blank=True, null=True)),
                ('organisers_only', models.BooleanField(default=False, verbose_name='only organisers and scorers enter results')),
                ('sign_up_open', models.BooleanField(default=False, verbose_name='players can sign themselves up')),
                ('capacity', models.PositiveIntegerField(blank=True, help_text='Later sign-ups join a waiting list. Leave blank for no limit.', null=True)),
                ('lists_revealed', models.BooleanField(default=False, verbose_name='army lists are public')),
                ('standings_hidden', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('finished_at', models.DateTimeField(blank=True, editable=False, null=True)),
                ('revision', models.BigIntegerField(default=0, editable=False, help_text='Raised by every change.')),
                ('organisers', models.ManyToManyField(blank=True, related_name='organised_events', to=settings.AUTH_USER_MODEL)),
                ('scorers', models.ManyToManyField(blank=True, related_name='scored_events', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('club', models.CharField(blank=True, max_length=100)),
                ('faction', models.CharField(blank=True, max_length=100)),
                ('email', models.EmailField(blank=True, help_text='Seen by organisers only.', max_length=254)),
                ('initial_position', models.PositiveIntegerField(blank=True, help_text='The place in an outside ranking, 1 first.', null=True)),
                ('army_list', models.TextField(blank=True)),
                ('fixed_table', models.PositiveIntegerField(blank=True, null=True)),
                ('waiting', models.BooleanField(default=False, verbose_name='on the waiting list')),
                ('paid', models.BooleanField(default=False)),
                ('checked_in', models.BooleanField(default=False)),
                ('is_spare', models.BooleanField(default=False, help_text='Plays only to make the numbers even, and takes no place.', verbose_name='spare player')),
                ('dropped_after', models.PositiveIntegerField(blank=True, help_text='0 for a drop before round 1.', null=True, verbose_name='dropped after round')),
                ('disqualified', models.BooleanField(default=False)),
                ('entered_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('lot', models.PositiveIntegerField(default=events.models.entry.draw_lot, editable=False, help_text='Drawn once; lower first.')),
                ('token', models.CharField(default=events.models.entry.new_token, editable=False, help_text="The private link's secret.", max_length=32, unique=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='events.event')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='Clock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_number', models.PositiveIntegerField(help_text='0 before round 1, and in open play.')),
                ('minutes', models.PositiveIntegerField(help_text='What it was started with.')),
                ('ends_at', models.DateTimeField(blank=True, help_text='Empty once it is cleared.', null=True)),
                ('paused_at', models.DateTimeField(blank=True, null=True)),
                ('event', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='clock', to='events.event')),
            ],
        ),
        migrations.CreateModel(
            name='Announcement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=200)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='announcements', to='events.event')),
            ],
            options={
                'ordering': ['-at', '-pk'],
            },
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.PositiveIntegerField(blank=True, null=True)),
                ('is_fixed', models.BooleanField(default=False, verbose_name='fixed in advance')),
                ('outcome', models.CharField(blank=True, choices=[('win', 'Win'), ('draw', 'Draw'), ('loss', 'Loss')], max_length=4, verbose_name="first player's outcome")),
                ('ending', models.CharField(choices=[('played', 'Played out'), ('conceded', 'Conceded'), ('no-show', 'One player absent'), ('both-absent', 'Both players absent')], default='played', max_length=11)),
                ('first_score', models.DecimalField(blank=True, decimal_places=3, max_digits=12, null=True)),
                ('second_score', models.DecimalField(blank=True, decimal_places=3, max_digits=12, null=True)),
                ('first_extras', models.JSONField(blank=True, default=dict)),
                ('second_extras', models.JSONField(blank=True, default=dict)),
                ('first_ship', models.CharField(blank=True, max_length=200)),
                ('second_ship', models.CharField(blank=True, max_length=200)),
                ('comment', models.TextField(blank=True)),
                ('status', models.CharField(choices=[('scheduled', 'No result yet'), ('unconfirmed', 'Unconfirmed'), ('counted', 'Counted'), ('void', 'Void')], default='scheduled', max_length=11)),
                ('dispute', models.TextField(blank=True, help_text='What a player objects to, until an organiser settles it.')),
                ('reported_at', models.DateTimeField(blank=True, null=True)),
                ('source', models.CharField(choices=[('site', 'Site'), ('import', 'Import')], default='site', editable=False, max_length=6)),
                ('version', models.PositiveIntegerField(default=0, editable=False, help_text='Tells a stale form.')),
                ('first', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='games_as_first', to='events.entry')),
                ('reporter', models.ForeignKey(blank=True, help_text='Empty if staff entered it.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='events.entry')),
                ('second', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='games_as_second', to='events.entry')),
                ('round', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='events.round')),
            ],
        ),
        migrations.CreateModel(
            name='LogEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.TextField()),
                ('before', models.TextField(blank=True)),
                ('after', models.TextField(blank=True)),
                ('reason', models.TextField(blank=True)),
                ('by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='log', to='events.event')),
                ('game', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='log', to='events.game')),
            ],
            options={
                'verbose_name_plural': 'log',
                'ordering': ['-at', '-pk'],
            },
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('result', 'A result of mine is reported or disputed'), ('pairing', 'My next game or elimination match is set'), ('challenge', 'A challenge moves on'), ('reminder', 'I am reminded to report a game'), ('ruling', 'A judge or organiser rules on something of mine'), ('quarter', 'A quarter that I played in ends'), ('turn', 'It is my turn in Reindeer Games'), ('message', 'A member writes to me'), ('desk', 'Something needs me as an organiser')], max_length=10)),
                ('subject', models.TextField()),
                ('body', models.TextField(blank=True)),
                ('path', models.CharField(blank=True, help_text='The page to go to.', max_length=200)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('is_read', models.BooleanField(default=False)),
                ('sender', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-at', '-pk'],
            },
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('key', models.TextField(editable=False, help_text='The name as it is matched.', unique=True)),
                ('title_prefix', models.CharField(blank=True, editable=False, help_text='From the highest title won in any league.', max_length=20)),
                ('user', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='player', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['key'],
            },
        ),
        migrations.CreateModel(
            name='NameRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('note', models.TextField(blank=True)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='name_request', to=settings.AUTH_USER_MODEL)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='name_requests', to='events.player')),
            ],
            options={
                'ordering': ['at'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token_hash', models.CharField(max_length=64, unique=True)),
                ('expires_at', models.DateTimeField()),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='events.player')),
            ],
        ),
        migrations.AddField(
            model_name='entry',
            name='player',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='events.player'),
        ),
        migrations.CreateModel(
            name='SavedSystem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(help_text='Used in its address and in commands: letters, digits and hyphens.', unique=True, validators=[events.models.event.validate_unreserved, events.models.system.validate_not_a_preset], verbose_name='short name')),
                ('text', models.TextField(validators=[events.models.system.validate_system], verbose_name='system, as TOML')),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='saved_systems', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'scoring system',
                'ordering': ['slug'],
            },
        ),
        migrations.CreateModel(
            name='SoftScore',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('cap', models.DecimalField(decimal_places=3, help_text='The most for one player.', max_digits=12)),
                ('is_penalty', models.BooleanField(default=False)),
                ('counts_for_pairing', models.BooleanField(default=False)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='soft_scores', to='events.event')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('name', models.CharField(max_length=60)),
                ('pairing', models.CharField(choices=[('swiss', 'Swiss'), ('round-robin', 'Round robin'), ('knockout', 'Knockout'), ('open', 'Open play')], default='swiss', max_length=12)),
                ('planned_rounds', models.PositiveIntegerField(blank=True, null=True)),
                ('policy', models.CharField(choices=[('bracket', 'A fixed bracket'), ('reseed', 'Best against worst in every round')], default='bracket', max_length=8, verbose_name='knockout policy')),
                ('third_place', models.BooleanField(default=False, verbose_name='play a game for third place')),
                ('cycles', models.PositiveSmallIntegerField(choices=[(1, 'Once'), (2, 'Twice, with sides swapped')], default=1, verbose_name='everyone meets')),
                ('protected_rounds', models.PositiveSmallIntegerField(default=1, help_text='0 lets them meet from the start.', verbose_name='keep club-mates apart up to round')),
                ('pair_by_wins', models.BooleanField(default=False, verbose_name='match opponents on wins, not points')),
                ('opens_with_halves', models.BooleanField(default=False, verbose_name='round 1 is top half against bottom half')),
                ('cut_size', models.PositiveIntegerField(blank=True, help_text='From the stage before.', null=True, verbose_name='players who qualify')),
                ('scoring', models.TextField(blank=True, help_text="The stage's own copy of its scoring system, as TOML. A league's stages have none.")),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stages', to='events.event')),
                ('standings', models.OneToOneField(editable=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='scoring.standings')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Seed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('withdrawn', models.BooleanField(default=False)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seeds', to='events.entry')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seeds', to='events.stage')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='round',
            name='stage',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rounds', to='events.stage'),
        ),
        migrations.AddField(
            model_name='game',
            name='stage',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='games', to='events.stage'),
        ),
        migrations.CreateModel(
            name='Adjustment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_number', models.PositiveIntegerField(default=0, help_text='The first round whose table shows it.')),
                ('amount', models.DecimalField(decimal_places=3, max_digits=12)),
                ('reason', models.CharField(max_length=200)),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='events.entry')),
                ('soft_score', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='events.softscore')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='events.stage')),
            ],
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.event')),
                ('game', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='events.game')),
            ],
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('name', models.CharField(blank=True, max_length=60)),
                ('in_use', models.BooleanField(default=True)),
                ('event', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tables', to='events.event')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=255)),
                ('content', models.BinaryField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Absence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_number', models.PositiveIntegerField()),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='absences', to='events.entry')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('entry', 'round_number'), name='one_absence_a_round')],
            },
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('event', 'player'), name='one_entry_a_player', violation_error_message='That player is already in this event.'),
        ),
        migrations.AddConstraint(
            model_name='softscore',
            constraint=models.UniqueConstraint(fields=('event', 'name'), name='one_soft_score_a_name'),
        ),
        migrations.AddConstraint(
            model_name='stage',
            constraint=models.UniqueConstraint(fields=('event', 'number'), name='one_stage_a_number'),
        ),
        migrations.AddConstraint(
            model_name='seed',
            constraint=models.UniqueConstraint(fields=('stage', 'entry'), name='one_seed_an_entry'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('stage', 'number'), name='one_round_a_number'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['stage', 'reported_at'], name='events_game_stage_i_342c6f_idx'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('first', models.F('second')), _negated=True), name='nobody_plays_themselves', violation_error_message='Nobody can play themselves.'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(fields=('event', 'key'), name='one_submission_a_key'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(fields=('event', 'number'), name='one_table_a_number'),
        ),
    ]
