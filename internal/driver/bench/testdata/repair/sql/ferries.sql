-- The timetable and bookings of a ferry line.
create table ports (
    id integer primary key,
    name varchar(40) not null unique,
    country char(2) default 'NO',
    depth decimal(4, 1)
);

create table ships (
    id integer primary key,
    name varchar(40) not null,
    seats integer not null,
    lanes integer default 0,
    home integer references ports
);

create table sailings (
    id integer primary key,
    ship integer references ships,
    origin integer references ports,
    destination integer references ports,
    departs timestamp not null,
    fare decimal(7, 2)
);

create table bookings (
    sailing integer references sailings,
    passenger varchar(80) not null,
    adults integer default 1,
    vehicle varchar(10),
    paid decimal(7, 2)
);

create unique index one_at_a_time on sailings (ship, departs, origin);

insert into ports (id, name, country, depth) values
    (1, 'North Quay', 'NO', 11.5),
    (2, 'Sand Harbour', 'DK', 8),
    (3, 'Old Mole', 'SE', null);

insert into ships (id, name, seats, lanes, home) values (1, 'Tern', 420, 6, 1);

create view loads as
    select s.id, s.departs, h.name as ship, sum(b.adults) as booked, h.seats
    from sailings as s
    join ships as h on h.id = s.ship
    left join bookings as b on b.sailing = s.id
    group by s.id, s.departs, h.name, h.seats;

select ship, departs, round(100 * booked / seats, 1) as share,
    case
        when booked >= seats then 'full'
        when booked > seats * 0.8 then 'nearly full'
        else 'open'
    end as state
from loads
where booked is not null and departs > now()
order by share desc, departs, ship
limit 20;

update sailings
set fare = fare * 1.1, ship = coalesce(ship, 1), departs = shift(departs, 15, 'minutes')
where origin in (1, 2, 3)
    and id in (select id from loads where booked > seats / 2);

select distinct p.name || ', ' || p.country as place, count(*) as calls
from ports as p
join (select destination, departs from sailings where fare <> 0) as a on a.destination = p.id
group by p.name, p.country
having count(*) > 2 or not p.name like 'Old%';

delete from bookings
where paid is null and (vehicle = '' or adults < 1);
